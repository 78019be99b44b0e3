#include "io/maze/maze.hpp"

#include "base/words.hpp"
#include "io/binary/picture.hpp"

namespace wc::io {

Maze::Maze(int64_t rows, int64_t cols, Context& context)
    : lease_(context.reserve(3 * BitGrid::bytes_for(rows, cols), "the maze")),
      rooms_(rows, cols),
      passages_{BitGrid(rows, cols), BitGrid(rows, cols)} {
  for (int64_t row = 0; row < rows; ++row) fill_row(rooms_.row(row), cols, true);
  for (const int axis : {0, 1}) outer_[axis].fill(std::vector<bool>(side(1 - axis)));
}

void Maze::open(int axis, int64_t line, int64_t room) {
  if (line == 0 || line == side(axis)) {
    outer_[axis][line == 0 ? 0 : 1][room] = true;
    if (!outer_[axis][0][room] || !outer_[axis][1][room]) return;
    // Two gaps that face each other are the way round a wrapped board.
    line = side(axis);
  } else {
    ++passages_opened_;
  }
  const Cell before = room_at(axis, line, room);
  (axis == 0 ? passages_.down : passages_.right).set_open(before.row, before.col, true);
}

bool Maze::is_open(int axis, int64_t line, int64_t room) const {
  if (line == 0 || line == side(axis)) return outer_[axis][line == 0 ? 0 : 1][room];
  const Cell before = room_at(axis, line, room);
  return (axis == 0 ? passages_.down : passages_.right).is_open(before.row, before.col);
}

std::vector<Cell> Maze::gaps() const {
  std::vector<Cell> rooms;
  for (const int axis : {0, 1}) {
    for (const int64_t line : {int64_t{0}, side(axis)}) {
      for (int64_t room = 0; room < side(1 - axis); ++room) {
        if (is_open(axis, line, room)) rooms.push_back(room_at(axis, line, room));
      }
    }
  }
  std::ranges::sort(rooms);
  return rooms;
}

bool Maze::lacks_outer_wall() const {
  for (const auto& lines : outer_) {
    for (const std::vector<bool>& line : lines) {
      const int64_t open = std::count(line.begin(), line.end(), true);
      if (open > 2 && 3 * open > std::ssize(line)) return true;
    }
  }
  return false;
}

Board Maze::to_board(const std::string& name, bool one_based, const Context& context) && {
  std::vector<Cell> unmarked = gaps();
  const int64_t all_gaps = std::ssize(unmarked);
  Board board = Board::from_drawing(std::move(rooms_), std::move(marks));
  board.walls.maze = std::make_shared<const Passages>(std::move(passages_));
  board.first_index = one_based ? 1 : 0;
  std::vector<Cell>& starts = board.marks.starts;
  std::vector<Cell>& ends = board.marks.ends;
  for (std::vector<Cell>* cells : {&starts, &ends}) {
    std::ranges::sort(*cells);
    cells->erase(std::unique(cells->begin(), cells->end()), cells->end());
    std::erase_if(unmarked, [&](Cell gap) { return std::ranges::binary_search(*cells, gap); });
  }

  // With one end marked, the other is the one gap that is left.
  const int64_t wanted = int{starts.empty()} + int{ends.empty()};
  const bool takes_gaps = std::ssize(unmarked) == wanted;
  const auto settle = [&](std::vector<Cell>& cells, bool is_start) {
    const std::string_view source = !cells.empty() ? "as marked" : takes_gaps ? "inside a gap" : "a corner";
    if (cells.empty() && takes_gaps) cells = {is_start ? unmarked.front() : unmarked.back()};
    const std::vector<Cell> corner{is_start ? Cell{} : board.box.hi};
    return fmt::format("{} ({})", board.name_cells(cells.empty() ? corner : cells, " or ", "one of "),
                       source);
  };
  const std::string start = settle(starts, true);
  const std::string end = settle(ends, false);
  context.inform(fmt::format("{}: read as a maze of {} x {} rooms; the start is {}, and the end {}", name,
                             board.box.rows(), board.box.cols(), start, end));
  if (wanted > 0 && !takes_gaps && !unmarked.empty()) {
    context.warn(
        fmt::format("{}: the outer wall has {}, which cannot tell the ends; unless --from and --to name "
                    "others, the start is {} and the end {}",
                    name, spell_amount(all_gaps, "gap"), start, end));
  }
  return board;
}

}  // namespace wc::io
