// Turns a box with three axes so that every move leads to a later plane, or to a later line of its plane,
// or further along its line.
#pragma once

#include <vector>

#include "model/moves.hpp"
#include "model/slices.hpp"

namespace wc::solid {

/// In a frame, a cell's row is its plane, its column is its line, and z is its place along the line.
struct Frame {
  AxisOrder order{};
  /// 1 or -1 for each of the frame's axes.
  Cell sign;

  [[nodiscard]] Cell to_frame(Cell cell) const {
    return {sign.row * coordinate(cell, order[0]), sign.col * coordinate(cell, order[1]),
            sign.z * coordinate(cell, order[2])};
  }
  [[nodiscard]] Cell to_board(Cell cell) const {
    return cell_in_order(order, sign.row * cell.row, sign.col * cell.col, sign.z * cell.z);
  }
  /// From the board to the frame or back, along one of the frame's axes.
  [[nodiscard]] Span turn(Span span, int axis) const {
    return coordinate(sign, axis) > 0 ? span : Span{-span.hi, -span.lo};
  }
  [[nodiscard]] Box to_frame(const Box& box) const {
    const auto side = [&](int axis) { return turn(box.span(order[axis]), axis); };
    return {{side(0).lo, side(1).lo, side(2).lo}, {side(0).hi, side(1).hi, side(2).hi}};
  }
  /// The frame for the reversed moves.
  [[nodiscard]] Frame reversed() const { return {order, -sign}; }

  /// The moves that fit the box, in the frame's terms.
  [[nodiscard]] std::vector<Move> moves_in(const Box& box, const Moves& moves) const {
    std::vector<Move> turned;
    for (Move move : moves) {
      const auto [rows, cols, depth] = move.step;
      if (std::abs(rows) >= box.rows() || std::abs(cols) >= box.cols() || std::abs(depth) >= box.depth())
        continue;
      move.step = to_frame(move.step);
      turned.push_back(move);
    }
    return turned;
  }

  /// Nothing if no choice of signs leads every move forward in this order.
  static std::optional<Frame> of(const AxisOrder& order, const Moves& moves) {
    Cell sign;
    for (const Move& move : moves) {
      const int axis = coordinate(move.step, order[0]) != 0   ? 0
                       : coordinate(move.step, order[1]) != 0 ? 1
                                                              : 2;
      const int64_t way = coordinate(move.step, order[axis]) > 0 ? 1 : -1;
      if (coordinate(sign, axis) == -way) return {};
      coordinate(sign, axis) = way;
    }
    return Frame{order, {sign.row | 1, sign.col | 1, sign.z | 1}};
  }
};

}  // namespace wc::solid
