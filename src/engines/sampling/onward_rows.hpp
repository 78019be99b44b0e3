// The routes on from each cell, held for one block of rows at a time.
#pragma once

#include <functional>

#include "engines/row_pass.hpp"

namespace wc::sampling {

class OnwardRows {
 public:
  /// Counts every row once, calling `at_start` on each open start. The pass must outlive it.
  OnwardRows(const RowPass& pass, int64_t block_rows,
             const std::function<void(Cell, const Integer&)>& at_start, Context& context);

  [[nodiscard]] int64_t blocks() const { return static_cast<int64_t>(checkpoints_.size()); }
  [[nodiscard]] int64_t block_of(int64_t r) const { return r / block_rows_; }

  /// Makes the block's rows readable, and those that its steps lead to, as far as a route from `last_col`
  /// needs.
  void load(int64_t block, int64_t last_col, Context& context);
  [[nodiscard]] const Integer& at(int64_t r, int64_t c) const { return row(r)[c]; }

 private:
  using Row = std::vector<Integer>;

  [[nodiscard]] const Row& row(int64_t r) const;
  void count_row(int64_t r, int64_t cols, Pulse& pulse);
  void charge(double more, Context& context);

  const RowPass& pass_;
  int64_t block_rows_;
  /// For each block, the rows just before it, the nearest first.
  std::vector<std::vector<Row>> checkpoints_;
  std::vector<Row> block_;
  int64_t loaded_ = 0;
  /// How many columns of the loaded block are counted.
  int64_t loaded_cols_ = 0;
  Lease lease_;
};

}  // namespace wc::sampling
