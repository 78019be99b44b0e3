#include "model/wrapping.hpp"

#include <set>

namespace wc {
namespace {

std::vector<int64_t> ways_round(int64_t step, int64_t side, bool wraps) {
  if (!wraps || side == 0) return {step};
  if (side > kLongestMove) over_limit("--wrap: a side that wraps may have at most {} cells", kLongestMove);
  const int64_t onward = (step % side + side) % side;
  if (onward == 0) return {0};
  return {onward, onward - side};
}

}  // namespace

Box room_for_jumps(const Board& board) {
  Box room = board.box;
  if (board.wraps_rows) room.hi.row = kFar;
  if (board.wraps_cols) room.hi.col = kFar;
  return room;
}

Moves wrapped(const Moves& moves, const Board& board) {
  if (!board.wraps()) return moves;
  if (moves.has_ranges())
    over_limit("--wrap: the ranges may hold at most {} jumps on a wrapped board", kMostJumps);
  Moves all{moves.axes, {}, moves.has_twins};
  std::set<Cell> steps;
  for (const Move& move : moves) {
    for (const int64_t row : ways_round(move.step.row, board.box.rows(), board.wraps_rows)) {
      for (const int64_t col : ways_round(move.step.col, board.box.cols(), board.wraps_cols)) {
        Move& added = all.list.emplace_back(move);
        added.step = {row, col, move.step.z};
        added.wrapped_by = added.step - move.step;
        if (!steps.insert(added.step).second) all.has_twins = true;
      }
    }
  }
  return all;
}

}  // namespace wc
