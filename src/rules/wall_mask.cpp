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

bool WallMask::meets_rows(Span rows) const {
  const auto first = std::ranges::lower_bound(blocked_, rows.lo, {}, &Cell::row);
  return passages_ != nullptr || (first != blocked_.end() && first->row <= rows.hi);
}

void WallMask::clear_blocked(Cell first, int64_t count, uint64_t* bits) const {
  const Cell read = first + behind_;
  if (passages_ != nullptr) {
    const int64_t words = (count + 63) / 64;
    const Span inside = box_.span(0).contains(read.row)
                            ? overlap(Span{0, words - 1}, {-read.col >> 6, (box_.hi.col - read.col) >> 6})
                            : Span{};
    const uint64_t* const row = inside.empty() ? nullptr : passages_->row(read.row);
    for (int64_t i = inside.lo; i <= inside.hi; ++i) bits[i] &= bits_from(row, read.col + 64 * i);
    std::fill(bits + (inside.empty() ? 0 : inside.hi + 1), bits + words, 0);
    std::fill_n(bits, inside.empty() ? 0 : inside.lo, 0);
  }
  for (auto cell = std::ranges::lower_bound(blocked_, first);
       cell != blocked_.end() && *cell < first + Cell{0, count}; ++cell)
    bits[(cell->col - first.col) / 64] &= ~(uint64_t{1} << (cell->col - first.col) % 64);
}

}  // namespace wc
