// A maze as its readers build it, and the choice of its ends. Its walls lie on lines, numbered from the outer
// wall:
//
//     line 0  1  2        axis 0 has the lines between rows, and axis 1 those between columns.
//       0  +--+  +        The gap here is open(0, 0, 1): in line 0 of axis 0, beside room 1.
//          |     |        The passage here is open(1, 1, 0).
//       1  +--+--+
#pragma once

#include <array>
#include <string>

#include "model/board.hpp"

namespace wc::io {

class Maze {
 public:
  /// Every wall stands, and every room is open.
  Maze(int64_t rows, int64_t cols, Context& context);

  /// How many rooms lie along an axis: the rows for 0, the columns for 1.
  [[nodiscard]] int64_t side(int axis) const { return axis == 0 ? rooms_.rows() : rooms_.cols(); }
  /// The room that a line has before it, or for line 0 after it.
  static Cell room_at(int axis, int64_t line, int64_t room) {
    const int64_t before = std::max<int64_t>(line - 1, 0);
    return axis == 0 ? Cell{before, room} : Cell{room, before};
  }

  /// Takes away one room's length of wall.
  void open(int axis, int64_t line, int64_t room);
  [[nodiscard]] bool is_open(int axis, int64_t line, int64_t room) const;
  void close_room(Cell room) { rooms_.set_open(room.row, room.col, false); }

  /// The room inside each gap of the outer wall, in reading order.
  [[nodiscard]] std::vector<Cell> gaps() const;
  /// Whether so much of the outer wall is missing that it may not be one.
  [[nodiscard]] bool lacks_outer_wall() const;
  [[nodiscard]] int64_t passages() const { return passages_opened_; }

  /// The ends are the marks, else the rooms inside two gaps, else the corners. It tells the context which.
  Board to_board(const std::string& name, bool one_based, const Context& context) &&;

  Marks marks;

 private:
  Lease lease_;
  BitGrid rooms_;
  Passages passages_;
  int64_t passages_opened_ = 0;
  /// For each axis, the gaps in its first and in its last line.
  std::array<std::array<std::vector<bool>, 2>, 2> outer_;
};

}  // namespace wc::io
