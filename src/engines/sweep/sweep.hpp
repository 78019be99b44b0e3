// The engine for moves that cannot cycle. In a suitable frame every move leads to a later row, or further
// along its own, so one pass over the rows counts, and keeps only the rows that the moves reach back to:
//
//   count[cell][layer][sum] = the sum, over the transitions into the layer, of
//                             count[cell - move][from][sum - cost]
//
// Time O(cells * transitions * sums). Memory O(columns * rows back * layers * sums). Its kernels differ in
// speed only.
#pragma once

#include "engines/engine.hpp"

namespace wc::sweep {

extern const Engine kEngine;

}  // namespace wc::sweep
