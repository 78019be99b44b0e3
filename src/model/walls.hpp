// Walls between two cells. No move goes straight from either to the other, and a ray stops at one.
#pragma once

#include <memory>
#include <vector>

#include "model/bit_grid.hpp"

namespace wc {

struct Wall {
  Cell a;
  Cell b;
  friend auto operator<=>(const Wall&, const Wall&) = default;
};

/// A maze's walls, at two bits a room. Both grids have the board's size, and as in any BitGrid 1 means open.
/// The last column of `right` and the last row of `down` are the ways round a wrapped board: they are open
/// where the outer wall has a gap on both sides.
struct Passages {
  /// Between r,c and r,c+1.
  BitGrid right;
  /// Between r,c and r+1,c.
  BitGrid down;
};

struct Walls {
  /// Set for a maze. Its moves go along a row or a column, one room at a time or as rays.
  std::shared_ptr<const Passages> maze;
  /// Between any two cells, neighbours too. In a Question they are sorted and distinct, with a < b.
  std::vector<Wall> listed;

  [[nodiscard]] bool empty() const { return !maze && listed.empty(); }
  /// Whether a wall stops the step from one cell to another. On a wrapped board `to` is the cell that the
  /// step lands on. A ray asks for each of its steps.
  [[nodiscard]] bool stop(Cell from, Cell step, Cell to) const;
  /// Puts `listed` in order.
  void sort();
  [[nodiscard]] double bytes() const;
};

}  // namespace wc
