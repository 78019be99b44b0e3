// Which running costs matter on each cell: those that a route can have there and that the answer reads.
#pragma once

#include "engines/row_pass.hpp"

namespace wc::budget {

/// What a cell's list holds at index x.
enum class Meaning {
  /// The routes to the cell that cost at most x. Past the dearest route it stays the same.
  at_most,
  exactly,
  /// Those that cost x modulo `--total-mod`.
  remainder,
};

class Windows {
 public:
  static constexpr double kBytesPerCell = sizeof(Span) + sizeof(RowPass::Role);

  /// The question and the pass must outlive it.
  Windows(const Question& question, const RowPass& pass, Context& context);

  [[nodiscard]] const RowPass& pass() const { return pass_; }
  [[nodiscard]] Meaning meaning() const { return meaning_; }
  /// The index that the answer reads.
  [[nodiscard]] int64_t target() const { return target_; }

  [[nodiscard]] RowPass::Role role(int64_t r, int64_t c) const { return roles_[r * pass_.cols() + c]; }
  /// How far a cell shifts the lists that feed it.
  [[nodiscard]] int64_t shift(int64_t r, int64_t c) const;
  /// The indexes that are computed; none for a cell on no route.
  [[nodiscard]] Span window(int64_t r, int64_t c) const { return windows_[r * pass_.cols() + c]; }
  /// The window, and the indexes on either side of it that later cells read.
  [[nodiscard]] Span stored(int64_t r, int64_t c) const {
    return meaning_ == Meaning::remainder ? window(r, c) : hull(window(r, c), demand(r, c));
  }
  /// The greatest sum of the sizes of a row's stored spans.
  [[nodiscard]] int64_t widest_row() const { return widest_row_; }

 private:
  [[nodiscard]] Span possible(int64_t r, int64_t c) const;
  [[nodiscard]] Span demand(int64_t r, int64_t c) const;
  /// Cuts a cell's possible costs down to its window, and returns how many indexes it stores.
  int64_t narrow(int64_t r, int64_t c);

  const Question& question_;
  const RowPass& pass_;
  Meaning meaning_;
  int64_t target_;
  /// No greater running cost can come back down to the target.
  int64_t ceiling_;
  std::vector<RowPass::Role> roles_;
  std::vector<Span> windows_;
  int64_t widest_row_ = 0;
};

}  // namespace wc::budget
