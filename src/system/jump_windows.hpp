// Transitions gathered into rectangles of jumps, so that each rectangle can be one sliding sum.
#pragma once

#include "system/layers.hpp"

namespace wc {

/// count[to][cell] += ways * (the sum of count[from][cell - jump] over the jumps), if the mask allows.
struct JumpWindow {
  int from = 0;
  int to = 0;
  uint64_t ways = 1;
  int mask = kNoMask;
  Box jumps;
};

/// Joins windows that lie side by side along axis 0 or 1.
void join_along(std::vector<JumpWindow>& windows, int axis);

}  // namespace wc
