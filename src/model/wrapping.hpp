// A wrapped board is a plain one with more moves. On a row of 5 cells, the move 0,1 is also 0,-4, and from
// any cell exactly one of the two lands on the board. So engines need to know nothing of wrapping.
#pragma once

#include "model/board.hpp"
#include "model/moves.hpp"

namespace wc {

/// The box that ranges of jumps are cut to fit. Round a wrapped board, a jump of any length fits.
Box room_for_jumps(const Board& board);
/// Each move becomes up to four, which follow each other. Throws if they would be too many or too long.
Moves wrapped(const Moves& moves, const Board& board);

}  // namespace wc
