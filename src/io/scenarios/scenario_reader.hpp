// Reads the Moving AI benchmarks' `.scen` files: one pair of ends a line, with its octile length.
#pragma once

#include <vector>

#include "base/context.hpp"
#include "io/source.hpp"
#include "model/geometry.hpp"

namespace wc::io {

struct Scenario {
  int64_t line = 0;
  Cell start;
  Cell end;
  double length = 0;
  /// How far a true length may lie from this rounded one.
  double rounding = 0;
};

struct Scenarios {
  /// What messages call the file.
  std::string name;
  std::vector<Scenario> list;
};

/// Throws if an end lies outside `map`, and warns if the file was made for a map of another size.
Scenarios read_scenarios(const Source& source, const Box& map, Context& context);

}  // namespace wc::io
