// The part of the window that routes can use, and how long they can be there.
#pragma once

#include "model/setting.hpp"

namespace wc {

/// A box that holds every route that counts, judged by the ends, the signs of the moves and the most moves
/// that a route may make. It lies inside the window, and may be empty. It takes O(moves + ends).
Box reach_of(const Setting& setting, std::optional<int64_t> most_moves);

/// No route inside the box has more moves. The moves cannot cycle.
double most_forward_moves(const Setting& setting, const Box& box);

}  // namespace wc
