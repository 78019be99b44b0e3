// Where routes may go. A cell is open, closed (which `--breaks` can pay for), or off the board.
#pragma once

#include <memory>
#include <vector>

#include "base/context.hpp"
#include "model/bit_grid.hpp"
#include "model/costs.hpp"
#include "model/expr/parser.hpp"
#include "model/geometry.hpp"
#include "model/walls.hpp"

namespace wc {

class Region;

/// Cheap to copy: the large parts are shared and constant.
struct Board {
  int axes = 2;
  /// From -kFar to kFar when unbounded. While a stream's height is unknown, it has kFar rows.
  Box box;
  bool unbounded = false;
  /// What the user calls the first row and column: 1 under `--one-based`. Cells here are always zero-based.
  int64_t first_index = 0;

  /// At most one of these two is set. With neither, the box is open.
  std::shared_ptr<const BitGrid> drawn;
  std::shared_ptr<RowStream> stream;
  Marks marks;
  /// Whether the drawing is in 0 and 1, or in dark and light, which people use both ways round.
  bool may_be_inverted = false;

  /// Closed besides the drawing. Sorted and distinct once the board is part of a Question.
  std::vector<Cell> closed;
  Walls walls;
  /// Whether the row, and the column, are taken modulo the box's side. Never with `unbounded`.
  bool wraps_rows = false;
  bool wraps_cols = false;
  /// Cells outside their row's span or outside the region are off the board.
  std::shared_ptr<const std::vector<Span>> spans;
  std::shared_ptr<const Region> region;
  /// The condition as it was typed. It becomes the region once the board is part of a Question.
  std::optional<std::string> where;
  std::shared_ptr<const Costs> costs;
  /// In a Question that has expressions, they are the costs if no others are given.
  std::shared_ptr<const CellValues> values;
  /// The index of the term that the board is for, under `series --n`.
  std::optional<int64_t> n;

  static Board open(int64_t rows, int64_t cols);
  static Board from_drawing(BitGrid grid, Marks marks = {});
  static Board from_stream(std::shared_ptr<RowStream> stream);

  /// A cell as the user numbers it, and the same as text.
  [[nodiscard]] Cell shown(Cell cell) const { return cell + first_index * Cell{1, 1, axes == 3 ? 1 : 0}; }
  [[nodiscard]] std::string name(Cell cell) const { return spell(shown(cell), cell.z == 0 ? axes : 3); }

  /// A few cells joined by a word; of many, only `lead` and how many they are.
  [[nodiscard]] std::string name_cells(const std::vector<Cell>& cells, std::string_view between,
                                       std::string_view lead = {}) const;

  /// The queries below need a board without a stream.
  [[nodiscard]] bool on_board(Cell cell) const;
  [[nodiscard]] bool is_open(Cell cell) const;
  [[nodiscard]] int64_t cost(Cell cell) const {
    return costs ? costs->at(cell.row * costs->cols() + cell.col) : 0;
  }

  [[nodiscard]] bool wraps() const { return wraps_rows || wraps_cols; }
  /// Where a step from a cell of the box lands, wrapped if the board wraps. It may be off the board.
  [[nodiscard]] Cell after_step(Cell from, Cell step) const;

  /// Whether some cells of the box may be off the board.
  [[nodiscard]] bool is_shaped() const { return spans || region; }
  /// Whether every cell within a `row_span` is open.
  [[nodiscard]] bool is_open_within_spans() const;
  /// Two axes: the columns from the first to the last cell of the row that is on the board.
  [[nodiscard]] Span row_span(int64_t row) const;
  /// Two axes: writes (cols.size() + 63) / 64 words, bit i being 1 if column cols.lo + i is open.
  /// The row and the columns may lie outside the box.
  void open_bits(int64_t row, Span cols, uint64_t* words) const;
  /// The same, with `drawn_row` in place of the drawing's row: for rows that come from a stream.
  void open_bits(int64_t row, Span cols, const uint64_t* drawn_row, uint64_t* words) const;
  /// Two axes: the open cells of a box, with its corner at 0,0. The caller charges the memory.
  [[nodiscard]] std::shared_ptr<const BitGrid> bits(const Box& part) const;
  /// What a condition on the cell may name.
  [[nodiscard]] expr::Scope scope() const;
  /// The memory that the drawing, the walls, the lists, the costs and the values take.
  [[nodiscard]] double bytes() const;
};

/// Reads the rest of the board's stream, if it has one, into a drawing.
void load_stream(Board& board, Context& context);

}  // namespace wc
