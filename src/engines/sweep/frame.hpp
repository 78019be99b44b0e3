// The one orientation of a sweep. A frame numbers the cells of a box by row and column so that every move
// leads to a later row, or to the right in its own. It may mirror or transpose the board, and also:
//
//   slant the rows, for moves that go       stack the planes of three axes, with blank rows
//   both ways along each axis               between them that no move can cross
//
//       0 1 2 3    the row of                   plane 0: rows 0 1 2, blank 3
//       1 2 3 4    each cell                    plane 1: rows 4 5 6, blank 7
//       2 3 4 5                                 so a move to the next plane is 4 rows down
#pragma once

#include "base/context.hpp"
#include "model/moves.hpp"
#include "model/slices.hpp"

namespace wc::sweep {

class Frame {
 public:
  /// Two axes. A row is a line on which row + slant * col is constant; `transposed` swaps the two.
  /// Nothing if the moves do not run forward so.
  static std::optional<Frame> flat(const Box& box, const Moves& moves, bool transposed, int64_t slant = 0);
  /// Three axes.
  static std::optional<Frame> solid(const Board& board, const Box& box, const Moves& moves,
                                    const AxisOrder& order, Context& context);
  /// The same cells from the last to the first.
  [[nodiscard]] Frame reversed() const;

  [[nodiscard]] const Box& box() const { return box_; }
  [[nodiscard]] int64_t rows() const { return rows_; }
  [[nodiscard]] int64_t cols() const { return cols_; }
  /// The board's steps for one row down, and for one column on.
  [[nodiscard]] Cell down() const { return down_; }
  [[nodiscard]] Cell across() const { return across_; }

  [[nodiscard]] bool is_solid() const { return rows_per_plane_ != 0; }
  /// Whether every place of the frame is a cell of the box.
  [[nodiscard]] bool is_full() const { return !is_solid() && dot(across_, across_) == 1; }
  /// Whether its rows are the board's rows; and also in the board's own order.
  [[nodiscard]] bool keeps_rows() const { return is_full() && across_.row == 0; }
  [[nodiscard]] bool is_upright() const { return keeps_rows() && down_.row > 0 && across_.col > 0; }

  /// The step fits the box, and the cell lies in it.
  [[nodiscard]] Cell turn(Cell step) const {
    return {static_cast<int64_t>(dot(row_normal_, step)), static_cast<int64_t>(dot(col_normal_, step))};
  }
  [[nodiscard]] Cell to_frame(Cell cell) const { return turn(cell - origin_); }
  [[nodiscard]] Cell to_board(Cell place) const;
  /// The least box of places that holds the cells of `part`.
  [[nodiscard]] Box bounds(const Box& part) const;

  /// Whether some rows have fewer than all the columns.
  [[nodiscard]] bool has_spans(const Board& board) const {
    return !is_full() || (keeps_rows() && board.is_shaped());
  }
  /// Whether some cells within the spans may be off the board.
  [[nodiscard]] bool has_holes(const Board& board) const;
  /// The columns of a row outside which no cell is both in the box and on the board.
  [[nodiscard]] Span row_span(const Board& board, int64_t row) const;

  /// Three axes: the columns of the row's closed cells.
  [[nodiscard]] std::vector<int64_t> closed_in(int64_t row) const;

 private:
  /// Consecutive planes that meet a shaped board, and whose last rows are evenly spaced.
  struct PlaneRun {
    int64_t last_row = 0;
    int64_t last_plane = 0;
    int64_t planes = 1;
    int64_t rows_apart = 1;
  };
  struct Stack {
    /// Empty unless the planes overlap like roof tiles, so that a thin tube has few blank rows.
    std::vector<PlaneRun> runs;
    std::vector<Cell> closed;
    Lease lease;
  };

  void pack_planes(const Board& board, const Moves& moves, const AxisOrder& order, Stack& stack,
                   Context& context);

  Box box_;
  Cell origin_;
  Cell down_;
  Cell across_;
  Cell row_normal_;
  Cell col_normal_;
  int64_t rows_ = 0;
  int64_t cols_ = 0;

  Cell deeper_;
  int64_t rows_per_plane_ = 0;
  /// It is of the frame as it was made.
  std::shared_ptr<const Stack> stack_;
  bool is_reversed_ = false;
};

}  // namespace wc::sweep
