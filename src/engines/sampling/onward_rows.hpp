// The routes on from each node, held for one block of rows at a time.
#pragma once

#include <functional>

#include "engines/row_pass.hpp"

namespace wc::sampling {

/// Which rows are kept. The first stride is the size of a block, and each later one is a multiple of the one
/// before. A checkpoint stands at every multiple of the last stride; at the multiples of another, only within
/// the next stride's stretch that holds the loaded block. Each stride costs up to one more pass over the
/// rows.
using Strides = std::vector<int64_t>;

class OnwardRows {
 public:
  /// Held or not: its list, and its number in a list that doubles.
  static constexpr double kBytesPerRow = 48;

  /// Counts every row once, calling `at_start` on each of `starts`, which are sorted places. The pass must
  /// outlive it.
  OnwardRows(const RowPass& pass, Strides strides, const std::vector<Cell>& starts,
             const std::function<void(Cell, const Integer&)>& at_start, Context& context);

  /// The most rows that are held at once.
  static double most_rows(const RowPass& pass, const Strides& strides);

  [[nodiscard]] int64_t block_of(int64_t r) const { return r / strides_[0]; }

  /// Makes the block's rows readable, and those that its steps lead to, as far as a route from `last_col`
  /// needs.
  void load(int64_t block, int64_t last_col, Context& context);
  [[nodiscard]] const Integer& at(int64_t r, int64_t c) const { return rows_[r][c]; }

 private:
  /// As many columns as were counted; none if the row is not held.
  using Row = std::vector<Integer>;

  [[nodiscard]] bool keeps(int64_t r) const;
  [[nodiscard]] bool can_resume_at(int64_t r) const;
  /// Counts a row if it is not held, and lets go of the one that no later row reads.
  void advance_to(int64_t r, int64_t cols, Context& context);
  void count_row(int64_t r, Row& counts, Context& context) const;

  const RowPass& pass_;
  Strides strides_;
  int64_t loaded_;
  Lease lease_;
  std::vector<Row> rows_;
  /// Which rows are held, among others that no longer are.
  std::vector<int64_t> held_;
  /// Rows that were let go. Their numbers' memory serves the next ones.
  std::vector<Row> spare_;
};

}  // namespace wc::sampling
