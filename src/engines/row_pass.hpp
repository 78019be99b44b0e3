// A question seen so that every jump leads to a later row, or to the right in its own. The board is turned
// or mirrored to make it so, and an engine then needs only the last few rows.
#pragma once

#include <optional>
#include <vector>

#include "model/question.hpp"

namespace wc {

class RowPass {
 public:
  struct Step {
    int64_t rows = 0;
    int64_t cols = 0;
    uint64_t ways = 1;
  };

  /// What a cell does in the pass. A closed cell does nothing.
  struct Role {
    /// Counts begin here.
    bool seed : 1 = false;
    /// It adds up the cells one step back.
    bool fed : 1 = false;
    /// Later cells add it.
    bool feeds : 1 = false;
    /// Its count is part of the answer.
    bool sink : 1 = false;
  };

  /// Departures and routes are counted from the ends back. Nothing for rays, a third axis, an empty reach,
  /// or moves that no row order serves. The pass refers to the question.
  static std::optional<RowPass> of(const Question& question);

  [[nodiscard]] const Box& reach() const { return reach_; }
  [[nodiscard]] int64_t rows() const { return rows_; }
  [[nodiscard]] int64_t cols() const { return cols_; }
  /// The moves that fit the board, in their order.
  [[nodiscard]] const std::vector<Step>& steps() const { return steps_; }
  /// The most rows that a step crosses, and the most columns that one goes to the left.
  [[nodiscard]] int64_t depth() const { return depth_; }
  [[nodiscard]] int64_t lag() const { return lag_; }

  [[nodiscard]] bool contains(int64_t r, int64_t c) const {
    return r >= 0 && r < rows_ && c >= 0 && c < cols_;
  }
  [[nodiscard]] Cell cell(int64_t r, int64_t c) const { return origin_ + r * down_ + c * across_; }
  /// The inverse of `cell`.
  [[nodiscard]] Cell place(Cell cell) const { return turned(cell - origin_); }
  [[nodiscard]] Role role(int64_t r, int64_t c) const;
  /// The number of the answer that a sink adds to.
  [[nodiscard]] int64_t slot(int64_t r, int64_t c) const;

 private:
  RowPass(const Question& question, const Box& reach, Cell down, Cell across);
  [[nodiscard]] bool is_backward() const {
    return question_->task == Task::departures || question_->task == Task::routes;
  }
  [[nodiscard]] Cell turned(Cell offset) const {
    return {static_cast<int64_t>(dot(offset, down_)), static_cast<int64_t>(dot(offset, across_))};
  }
  /// False if a step leads back.
  bool take_steps();

  const Question* question_;
  Box reach_;
  Cell down_;
  Cell across_;
  Cell origin_;
  int64_t rows_;
  int64_t cols_;
  std::vector<Step> steps_;
  int64_t depth_ = 0;
  int64_t lag_ = 0;
};

}  // namespace wc
