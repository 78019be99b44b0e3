// The cells of a box that are on the board, as planes of lines. Finding them costs by the lines that the
// board meets, not by the size of the box.
#pragma once

#include <array>
#include <optional>

#include "model/board.hpp"
#include "model/region.hpp"

namespace wc {

/// The axis that numbers the planes, the one that numbers a plane's lines, and the one along a line.
using AxisOrder = std::array<int, 3>;

/// The board's own order. With two axes there is one plane, and its lines are the rows.
inline AxisOrder stored_order(int axes) { return axes == 3 ? AxisOrder{0, 1, 2} : AxisOrder{2, 0, 1}; }

inline Cell cell_in_order(const AxisOrder& order, int64_t plane, int64_t line, int64_t along) {
  Cell cell;
  coordinate(cell, order[0]) = plane;
  coordinate(cell, order[1]) = line;
  coordinate(cell, order[2]) = along;
  return cell;
}

class Slices {
 public:
  /// The board must outlive this.
  Slices(const Board& board, const Box& box, const AxisOrder& order);

  [[nodiscard]] Span planes() const { return box_.span(order_[0]); }
  /// No other line of the plane meets the board.
  [[nodiscard]] Span lines_in(int64_t plane) const;
  /// No other cell of the line is on the board.
  [[nodiscard]] Span cells_in(int64_t plane, int64_t line) const;

  /// Three axes: calls visit(run) for each unbroken run of the line's cells on the board, given `cells_in`.
  template <class Visit>
  void for_each_run(int64_t plane, int64_t line, Span cells, Visit visit) const {
    const bool unbroken = !board_->region || board_->region->is_convex();
    while (!cells.empty()) {
      const Span run =
          unbroken ? cells
                   : board_->region->first_run(cell_in_order(order_, plane, line, 0), order_[2], cells);
      if (run.empty()) return;
      visit(run);
      cells.lo = run.hi + 1;
    }
  }

  struct Size {
    double lines = 0;
    double cells = 0;
  };
  /// From a sample of the lines.
  [[nodiscard]] Size rough_size() const;

 private:
  const Board* board_;
  Box box_;
  AxisOrder order_;
  std::optional<Region> shadow_;
};

/// About how many cells of the box are on the board.
inline double cells_on_board(const Board& board, const Box& box) {
  return board.is_shaped() ? Slices(board, box, stored_order(board.axes)).rough_size().cells : box.volume();
}

}  // namespace wc
