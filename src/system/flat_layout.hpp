// Lays the cells of a box along one line, so that every move adds a constant to a cell's position.
//
// Rows follow each other with a gap that no move can cross. On a band, a tube or a slanted plane they overlap
// like tiles, so the length follows the open area. If all moves add the same amount modulo some period, as a
// knight's do on the two colours of a chessboard, only one position in each period is in use at any one time.
#pragma once

#include <vector>

#include "model/slices.hpp"
#include "system/walks.hpp"

namespace wc {

struct FlatLayout {
  Box box;
  /// The moves that fit the box.
  std::vector<Move> moves;
  /// From the axis that changes most slowly along the line to the one with stride 1.
  AxisOrder order{};
  Cell stride;
  /// The least and the greatest of dot(stride, cell - box.lo), over the cells on the board.
  Span extent;
  int64_t period = 1;
  /// If set, the gaps between lines are too narrow for the far moves.
  bool ignores_far_moves = false;

  [[nodiscard]] int64_t offset(Cell step) const {
    return step.row * stride.row + step.col * stride.col + step.z * stride.z;
  }
};

/// Whether it is so long that it fits only a few cells of the box, like a move round a torus.
bool is_far(const Move& move, const Box& box);

/// The shortest layout among a few. `seeds` are the cells that all walks leave at one time; with none,
/// the period is 1. `may_wait` makes staying in place one of the moves.
FlatLayout flatten(const System& system, const Box& box, std::span<const Cell> seeds, bool may_wait,
                   Context& context, bool ignores_far_moves = false);

/// The most positions that a layout of the box can take, margins included.
double most_positions(const Moves& moves, const Box& box);

}  // namespace wc
