// A condition on the cell that is no set of half-spaces, like "v != 1" or "r*c % 3 = 0".
#pragma once

#include "base/context.hpp"
#include "model/bit_grid.hpp"
#include "model/byte_set_kernel.hpp"
#include "model/expr/evaluate.hpp"

namespace wc {

/// It keeps a cell on which the condition cannot be evaluated, so that a route that comes there can say so.
class Sieve {
 public:
  Sieve(expr::Node condition, std::shared_ptr<const CellValues> values);

  [[nodiscard]] const expr::Node& condition() const { return condition_; }
  /// 1, 0 or a fault.
  [[nodiscard]] expr::Value test(Cell cell) const;
  [[nodiscard]] bool keeps(Cell cell) const {
    return table_box_.contains(cell)
               ? table_.is_open(cell.row - table_box_.lo.row, cell.col - table_box_.lo.col)
               : test(cell) != 0;
  }
  /// A bit for each of `count` cells along a row, in (count + 63) / 64 words. Says whether one has a fault.
  bool sift(Cell first, int64_t count, uint64_t* words) const;

  /// Evaluates a box once, if there is room, for the passes that would each do so.
  void tabulate(const Box& box, Context& context);
  /// Whether some cell of the box may give a fault.
  [[nodiscard]] bool may_fail(const Box& box) const;

 private:
  expr::Node condition_;
  std::shared_ptr<const CellValues> values_;
  /// Set if the cell's value decides, is one byte, and never gives a fault.
  std::optional<ByteSet> kept_codes_;
  Box table_box_;
  BitGrid table_;
  bool table_has_fault_ = false;
  Lease lease_;
};

}  // namespace wc
