// The walls between cells, as one move meets them: the cells that it may land on.
#pragma once

#include "model/moves.hpp"
#include "model/walls.hpp"

namespace wc {

class WallMask {
 public:
  WallMask(const Walls& walls, const Move& move);

  [[nodiscard]] bool stops_nothing() const { return passages_ == nullptr && blocked_.empty(); }
  [[nodiscard]] bool holds(Cell landing) const {
    return passes_maze(landing) && !std::binary_search(blocked_.begin(), blocked_.end(), landing);
  }
  /// Whether it may stop a landing in one of these rows.
  [[nodiscard]] bool meets_rows(Span rows) const;
  /// Of `count` cells along a row, with a bit for each: clears those that it does not hold for.
  void clear_blocked(Cell first, int64_t count, uint64_t* bits) const;

  /// `holds` in two parts: for each cell, and as a sorted list.
  [[nodiscard]] bool has_maze() const { return passages_ != nullptr; }
  [[nodiscard]] bool passes_maze(Cell landing) const {
    const Cell cell = landing + behind_;
    return passages_ == nullptr || (box_.contains(cell) && passages_->is_open(cell.row, cell.col));
  }
  [[nodiscard]] const std::vector<Cell>& blocked() const { return blocked_; }

 private:
  std::shared_ptr<const BitGrid> passages_;
  Box box_;
  /// From the landing to the room whose bit tells.
  Cell behind_;
  std::vector<Cell> blocked_;
};

}  // namespace wc
