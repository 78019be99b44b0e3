// Proves, without visiting the board, that no route leads from a start to an end.
#pragma once

#include "model/setting.hpp"

namespace wc {

/// True if the moves cannot add up to the way from any start to any end, or if the ends are walled in with a
/// few cells. False says nothing. Routes may not stand on closed cells. It takes a millisecond or so on any
/// board.
bool ends_are_out_of_reach(const Setting& setting);
/// The first of those two tests, which does not look at the board's cells.
bool moves_miss_the_ends(const Setting& setting);

}  // namespace wc
