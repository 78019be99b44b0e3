#include "checks.hpp"
#include "io/scenarios/scenario_reader.hpp"
#include "targets.hpp"

namespace wc::fuzz {

bool scenarios(std::string_view bytes) {
  Context context({.memory = kMemoryCap});
  const Box map = Box::of_size(30, 40);
  const auto read = unless_refused([&] {
    return io::read_scenarios({"s", std::string(bytes)}, map, context);
  });
  if (!read) return false;
  for (const io::Scenario& scenario : read->list) {
    require(map.contains(scenario.start) && map.contains(scenario.end), "the ends lie on the map");
    require(scenario.rounding >= 0, "the rounding is a number");
  }
  return true;
}

}  // namespace wc::fuzz
