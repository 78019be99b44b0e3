#include "rules/wall_mask.hpp"

namespace wc {

WallMask::WallMask(const Walls& walls, const Move& move) {
  if (const Cell written = move.written(); walls.maze && written != Cell{}) {
    passages_ = {walls.maze, written.row == 0 ? &walls.maze->right : &walls.maze->down};
    box_ = Box::of_size(passages_->rows(), passages_->cols());
    behind_ = written.row + written.col > 0 ? -move.step : Cell{};
  }
  // The walls are sorted by their first cell, and those that one step meets are parallel.
  for (const Wall& wall : walls.listed) {
    if (wall.b - wall.a == move.step) blocked_.push_back(wall.b);
    if (wall.a - wall.b == move.step) blocked_.push_back(wall.a);
  }
}

void WallMask::clear_blocked(Cell first, int64_t count, uint64_t* bits) const {
  const Cell read = first + behind_;
  for (int64_t i = 0; passages_ != nullptr && i < count; i += 64) {
    const bool is_inside =
        box_.span(0).contains(read.row) && read.col + i > -64 && read.col + i <= box_.hi.col;
    bits[i / 64] &= is_inside ? bits_from(passages_->row(read.row), read.col + i) : 0;
  }
  for (auto cell = std::ranges::lower_bound(blocked_, first);
       cell != blocked_.end() && *cell < first + Cell{0, count}; ++cell)
    bits[(cell->col - first.col) / 64] &= ~(uint64_t{1} << (cell->col - first.col) % 64);
}

}  // namespace wc
