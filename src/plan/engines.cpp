#include "plan/engines.hpp"

#include "base/words.hpp"
#include "engines/binomials/binomials.hpp"
#include "engines/general/general.hpp"
#include "engines/halves/halves.hpp"
#include "engines/lists/lists.hpp"
#include "engines/matrix/matrix.hpp"
#include "engines/order/order.hpp"
#include "engines/ranges/ranges.hpp"
#include "engines/shortest/shortest.hpp"
#include "engines/simple/simple.hpp"
#include "engines/sparse/sparse.hpp"
#include "engines/stages/stages.hpp"
#include "engines/stencil/engine.hpp"
#include "engines/strip/strip.hpp"
#include "engines/sweep/sweep.hpp"
#include "plan/rewrites.hpp"

namespace wc::plan {
namespace {

// Names that `--method` takes for a choice among several methods.
struct Alias {
  std::string_view name;
  std::array<std::string_view, 3> kernels;
};

constexpr std::array<std::string_view, 3> kSweeps{"cells", "rows", "wavefront"};
constexpr std::array<Alias, 4> kAliases{{{"planes", kSweeps},
                                         {"shear", kSweeps},
                                         {"breaks", kSweeps},
                                         {"survey", {"ranked-frontier", "hashed-frontier", "search"}}}};

}  // namespace

std::span<const Engine* const> all_engines() {
  // One a line, so that adding an engine is adding a line.
  static constexpr std::array kEngines{
      &sweep::kEngine,      //
      &shortest::kEngine,   //
      &stencil::kEngine,    //
      &sparse::kEngine,     //
      &matrix::kEngine,     //
      &stages::kEngine,     //
      &ranges::kEngine,     //
      &order::kEngine,      //
      &halves::kEngine,     //
      &lists::kEngine,      //
      &strip::kEngine,      //
      &binomials::kEngine,  //
      &general::kEngine,    //
      &simple::kEngine,     //
  };
  return kEngines;
}

std::vector<const Method*> all_methods() {
  std::vector<const Method*> methods;
  for (const Engine* engine : all_engines())
    methods.insert(methods.end(), engine->methods.begin(), engine->methods.end());
  methods.insert(methods.end(), {&kResidues, &kDirect, &kExclusion, &kOneLength});
  return methods;
}

std::vector<const Method*> methods_named(std::string_view name) {
  std::vector<const Method*> methods = all_methods();
  std::vector<std::string_view> names(methods.size());
  std::ranges::transform(methods, names.begin(), &Method::name);
  const auto named = std::ranges::find(methods, name, &Method::name);
  if (named != methods.end()) return {*named};
  for (const Alias& alias : kAliases) {
    names.push_back(alias.name);
    if (alias.name != name) continue;
    std::erase_if(methods, [&](const Method* method) {
      return std::ranges::count(alias.kernels, method->kernel()) == 0;
    });
    return methods;
  }
  bad_input("--method: no engine is called {}{}; the engines are {}", in_quotes(name),
            suggestion(name, names), joined({names.begin(), names.end()}, ", "));
}

}  // namespace wc::plan
