#include "model/setting.hpp"

namespace wc {

void sort_distinct(std::vector<Cell>& cells) {
  std::sort(cells.begin(), cells.end());
  cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
}

Box Ends::bounds(const Box& box) const {
  if (any || awaits_marks || (last_row && last_col)) return box;
  Box all;
  const auto cover = [&](Cell cell) {
    if (all.empty()) all = {cell, cell};
    for (int axis = 0; axis < 3; ++axis) {
      coordinate(all.lo, axis) = std::min(coordinate(all.lo, axis), coordinate(cell, axis));
      coordinate(all.hi, axis) = std::max(coordinate(all.hi, axis), coordinate(cell, axis));
    }
  };
  for (const Cell cell : cells) cover(cell);
  if (within && !within->empty()) cover(within->lo), cover(within->hi);
  if ((last_row || last_col) && !box.empty()) {
    cover(box.hi);
    cover(last_row ? Cell{box.hi.row, box.lo.col, box.lo.z} : Cell{box.lo.row, box.hi.col, box.lo.z});
  }
  return all;
}

std::optional<int64_t> Setting::term_at(Cell cell) const {
  const Cell offset = cell - start.cells[0];
  const int axis = along.row != 0 ? 0 : along.col != 0 ? 1 : 2;
  const int64_t n = coordinate(offset, axis) / coordinate(along, axis);
  return n >= 0 && n < terms && n * along == offset ? std::optional(n) : std::nullopt;
}

void check_cells_inside(const Setting& setting, const std::vector<Cell>& via, const Box& box) {
  const auto check = [&](const std::vector<Cell>& cells, std::string_view what) {
    for (const Cell cell : cells) {
      if (box.contains(cell)) continue;
      const Board& board = setting.board;
      if (box.empty()) bad_input("{} {} is outside the board, which is empty", what, board.name(cell));
      bad_input("{} {} is outside the board, whose cells run from {} to {}", what, board.name(cell),
                board.name(box.lo), board.name(box.hi));
    }
  };
  check(setting.start.cells, "--from");
  check(setting.end.cells, "--to");
  check(via, "--via");
  check(setting.board.closed, "the closed cell");
  for (const Wall& wall : setting.board.walls.listed) check({wall.a, wall.b}, "the wall's cell");
}

}  // namespace wc
