// A question seen so that every move leads to a later row, or to the right in its own. The board is turned
// or mirrored to make it so, and an engine then needs only the last few rows.
// Each cell is one node of its row, followed by a node for each ray: the sum of the routes whose ray leaves
// that cell or flies over it. Rays so become jumps between nodes, and columns here count nodes.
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
    /// Its place in `steps()`.
    size_t number = 0;
  };

  /// What a node does in the pass. A closed cell does nothing.
  struct Role {
    /// Counts begin here.
    bool seed : 1 = false;
    /// It adds up the nodes one step back.
    bool fed : 1 = false;
    /// Later nodes add it.
    bool feeds : 1 = false;
    /// Its count is part of the answer.
    bool sink : 1 = false;
  };

  /// Departures and routes are counted from the ends back. Nothing for a third axis, an empty reach,
  /// or moves that no row order serves. The pass refers to the question.
  static std::optional<RowPass> of(const Question& question);

  [[nodiscard]] const Box& reach() const { return reach_; }
  [[nodiscard]] int64_t rows() const { return rows_; }
  [[nodiscard]] int64_t cols() const { return cols_; }
  [[nodiscard]] double nodes() const { return static_cast<double>(rows_) * static_cast<double>(cols_); }
  /// The most that making it takes: two passes, each with every step in three lists that double.
  [[nodiscard]] double bytes() const { return 16.0 * sizeof(Step) * static_cast<double>(steps_.size()); }
  [[nodiscard]] const std::vector<Step>& steps() const { return steps_; }
  /// The steps that end in a column, in the order of routes, and those that begin there.
  [[nodiscard]] const std::vector<Step>& steps_to(int64_t c) const { return layers_[layer(c)].to; }
  [[nodiscard]] const std::vector<Step>& steps_from(int64_t c) const { return layers_[layer(c)].from; }
  /// False for a ray's node.
  [[nodiscard]] bool stands(int64_t c) const { return layer(c) == 0; }
  /// The most rows that a step crosses, and the most columns that one goes to the left.
  [[nodiscard]] int64_t depth() const { return depth_; }
  [[nodiscard]] int64_t lag() const { return lag_; }
  /// How many of the first columns the nodes up to column `c` depend on.
  [[nodiscard]] int64_t cols_feeding(int64_t c) const {
    return lag_ < width_ ? c - layer(c) + width_ : cols_;
  }

  [[nodiscard]] bool contains(int64_t r, int64_t c) const {
    return r >= 0 && r < rows_ && c >= 0 && c < cols_;
  }
  [[nodiscard]] Cell cell(int64_t r, int64_t c) const {
    return origin_ + r * down_ + (width_ == 1 ? c : c / width_) * across_;
  }
  /// The inverse of `cell`.
  [[nodiscard]] Cell place(Cell cell) const {
    const Cell offset = turned(cell - origin_);
    return {offset.row, offset.col * width_};
  }
  [[nodiscard]] Role role(int64_t r, int64_t c) const;
  /// The number of the answer that a sink adds to.
  [[nodiscard]] int64_t slot(int64_t r, int64_t c) const;

 private:
  struct Layer {
    std::vector<Step> to;
    std::vector<Step> from;
  };

  RowPass(const Question& question, const Box& reach, Cell down, Cell across);
  [[nodiscard]] bool is_backward() const {
    return question_->task == Task::departures || question_->task == Task::routes;
  }
  [[nodiscard]] Cell turned(Cell offset) const {
    return {static_cast<int64_t>(dot(offset, down_)), static_cast<int64_t>(dot(offset, across_))};
  }
  [[nodiscard]] int64_t layer(int64_t c) const { return width_ == 1 ? 0 : c % width_; }
  /// False if a step leads back, or if the nodes are too many to number.
  bool take_steps();
  void add_step(int64_t from_layer, int64_t to_layer, Cell offset, uint64_t ways);

  const Question* question_;
  Box reach_;
  Cell down_;
  Cell across_;
  Cell origin_;
  int64_t rows_;
  int64_t cols_;
  /// The nodes of a cell.
  int64_t width_ = 1;
  std::vector<Step> steps_;
  std::vector<Layer> layers_;
  int64_t depth_ = 0;
  int64_t lag_ = 0;
};

}  // namespace wc
