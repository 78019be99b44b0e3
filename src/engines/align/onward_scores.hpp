// The best score from each state to the end, one block of anti-diagonals at a time. A first pass from the end
// keeps two diagonals for each block; a block is then scored again, but only where a walk can come.
#pragma once

#include <cmath>
#include <limits>
#include <vector>

#include "engines/align/score_kernel.hpp"

namespace wc::align {

/// For progress. Following the best alignments takes the rest, unless very many cells tie.
inline constexpr double kShareOfScoring = 0.8;

template <class Lane>
class OnwardScores {
 public:
  /// Anti-diagonal d holds the cells with row + col = d, by row.
  struct Diagonal {
    Span rows;
    Buffer<Lane> lanes;

    [[nodiscard]] int64_t stride() const { return rows.size() + 2 + kOverrun; }
    /// The rows just outside the span are off the grid, and score less than any alignment.
    [[nodiscard]] int64_t index(int layer, int64_t row) const { return layer * stride() + row - rows.lo + 1; }
    [[nodiscard]] Lane at(int layer, int64_t row) const { return lanes[index(layer, row)]; }
  };

  OnwardScores(const Problem& problem, Context& context)
      : problem_(problem),
        context_(context),
        layers_(problem.scores.layers()),
        last_(problem.rows() + problem.cols()),
        // Twice the square root, because a block is mostly far narrower than a checkpoint.
        block_size_(context.eager() ? 3 : 2 * static_cast<int64_t>(std::sqrt(last_)) + 2) {
    const int64_t checkpoints = last_ / block_size_ + 2;
    const auto longest = static_cast<double>(std::min(problem.rows(), problem.cols()) + 3 + kOverrun);
    const double diagonals = 2 * static_cast<double>(checkpoints) + 6;
    lease_ =
        context.reserve((diagonals * longest * layers_ + static_cast<double>(last_)) * sizeof(Lane), kWhat);
    a_.assign(problem.a.begin(), problem.a.end());
    a_.resize(a_.size() + 1 + kOverrun);
    reversed_b_.resize(problem.b.size() + 1 + kOverrun);
    std::copy(problem.b.rbegin(), problem.b.rend(), reversed_b_.begin() + 1);
    checkpoints_.resize(checkpoints);
    score_all();
  }

  [[nodiscard]] int64_t best() const { return best_; }
  [[nodiscard]] bool begins_block(int64_t d) const { return d % block_size_ == 0; }

  /// Scores the block that begins at `first`, for the cells below and right of `corner`.
  void load(int64_t first, Cell corner) {
    first_ = first;
    block_.resize(std::min(block_size_, last_ - first));
    double bytes = 0;
    for (int64_t d = first + std::ssize(block_) - 1; d >= first; --d) {
      Diagonal& scored = block_[d - first];
      const Span rows = rows_of(d, corner);
      bytes +=
          static_cast<double>(2 * layers_ * (rows.size() + 2 + kOverrun) * sizeof(Lane) + sizeof(Diagonal));
      if (bytes > block_lease_.bytes()) context_.resize(block_lease_, bytes, kWhat);
      score(d, rows, diagonal(d + 1), diagonal(d + 2), scored);
    }
  }

  /// One of the loaded block, or of the two after it.
  [[nodiscard]] const Diagonal& diagonal(int64_t d) const {
    const int64_t past = d - first_ - std::ssize(block_);
    return past < 0 ? block_[d - first_] : checkpoints_[first_ / block_size_ + 1][past];
  }

 private:
  static constexpr std::string_view kWhat = "the scores of these strings";
  // Real scores stay above half of this, and adding one to it cannot overflow.
  static constexpr Lane kOffGrid = std::numeric_limits<Lane>::min() / 2;

  [[nodiscard]] Span rows_of(int64_t d, Cell corner) const {
    return {std::max(corner.row, d - problem_.cols()), std::min(problem_.rows(), d - corner.col)};
  }

  void shape(Diagonal& diagonal, Span rows) const {
    diagonal.rows = rows;
    diagonal.lanes.resize(layers_ * diagonal.stride());
  }

  void fence(Diagonal& diagonal) const {
    for (int layer = 0; layer < layers_; ++layer) {
      diagonal.lanes[layer * diagonal.stride()] = kOffGrid;
      diagonal.lanes[layer * diagonal.stride() + diagonal.rows.size() + 1] = kOffGrid;
    }
  }

  void score(int64_t d, Span rows, const Diagonal& next, const Diagonal& after_next, Diagonal& result) {
    shape(result, rows);
    if (!rows.empty()) {
      DiagonalLists<Lane> lists{rows.size(), &a_[rows.lo], &reversed_b_[problem_.cols() - d + rows.lo]};
      lists.after = {&after_next.lanes[after_next.index(kPair, rows.lo + 1)],
                     &next.lanes[next.index(kGapInB % layers_, rows.lo + 1)],
                     &next.lanes[next.index(kGapInA % layers_, rows.lo)]};
      for (int layer = 0; layer < layers_; ++layer)
        lists.best[layer] = &result.lanes[result.index(layer, rows.lo)];
      score_diagonal(context_.simd(), lists, problem_.scores);
    }
    fence(result);
    pulse_(1 + rows.size() / 16);
  }

  void score_all() {
    std::array<Diagonal, 3> recent;
    for (const int64_t d : {last_ + 1, last_}) {
      shape(recent[d % 3], rows_of(d, {}));
      std::ranges::fill(recent[d % 3].lanes, 0);
      fence(recent[d % 3]);
    }
    const double cells = static_cast<double>(problem_.rows() + 1) * static_cast<double>(problem_.cols() + 1);
    double done = 0;
    for (int64_t d = last_; d >= 0; --d) {
      if (d < last_) score(d, rows_of(d, {}), recent[(d + 1) % 3], recent[(d + 2) % 3], recent[d % 3]);
      done += static_cast<double>(recent[d % 3].rows.size());
      if (d < last_ && !begins_block(d)) continue;
      std::array<Diagonal, 2>& kept = checkpoints_[(d + block_size_ - 1) / block_size_];
      for (const int i : {0, 1}) kept[i] = recent[(d + i) % 3];
      context_.report(kShareOfScoring * done / cells);
    }
    best_ = recent[0].at(kPair, 0);
  }

  const Problem& problem_;
  Context& context_;
  Pulse pulse_{context_};
  int layers_;
  int64_t last_;
  int64_t block_size_;
  Lease lease_;
  Lease block_lease_;
  std::vector<Lane> a_;
  /// Letter j is at cols - j, so that it advances with the row along a diagonal.
  std::vector<Lane> reversed_b_;
  std::vector<std::array<Diagonal, 2>> checkpoints_;
  std::vector<Diagonal> block_;
  int64_t first_ = 0;
  int64_t best_ = 0;
};

}  // namespace wc::align
