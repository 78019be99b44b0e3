// Walls often stop every route soon after its start, and then only `cells` saves the rest of the board.
#pragma once

#include "engines/sweep/layout.hpp"

namespace wc::sweep {

/// If a brief search runs out of cells to reach, how many of the frame's first columns hold them all. It
/// costs a small share of the quickest sweep.
std::optional<int64_t> columns_walled_in(const Layout& layout);

}  // namespace wc::sweep
