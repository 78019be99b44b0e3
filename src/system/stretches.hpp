// A strip is a board that is far longer than wide. It is cut into stretches, within which all the lines
// across it are alike: in their open cells, their starts and ends, and their required cells.
#pragma once

#include "system/system.hpp"

namespace wc {

struct Stretches {
  /// The axis along the strip.
  int axis = 0;
  int64_t width = 0;
  /// No move goes further along it.
  int64_t reach = 0;
  /// In order, and without gaps.
  std::vector<Span> spans{};

  [[nodiscard]] Cell cell(int64_t along, int64_t across) const {
    return axis == 0 ? Cell{along, across} : Cell{across, along};
  }
};

/// Nothing unless this is a count under a modulus, on a described strip of few stretches.
std::optional<Stretches> stretches_of(const System& system, Context& context);

}  // namespace wc
