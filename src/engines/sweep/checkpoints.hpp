// The backward pass of the cell sweep, given out from its last rows to its first, which is the order in which
// routes meet them. If the rows do not all fit, only those between blocks are saved, and a block is swept
// again when it is wanted.
#pragma once

#include "engines/sweep/cell_worker.hpp"
#include "passes/ranking.hpp"
#include "passes/replay.hpp"

namespace wc::sweep {

struct Blocks {
  int64_t height = 1;
  int64_t count = 1;
  /// How many of the seams between blocks are saved at once.
  int64_t saved = 1;
};

template <class Ring>
class Checkpoints {
 public:
  using Value = typename Ring::Value;

  Checkpoints(const Layout& backward, CellShape shape, CellTiling tiling, Blocks blocks, const Ring& ring)
      : shape_(std::move(shape)),
        blocks_(blocks),
        pass_{backward, &shape_, tiling, ring, &pool_},
        seams_(CellRows<Value>(backward.rows_back), blocks.saved,
               [this](const CellRows<Value>& seam, int64_t from, int64_t count, Context& context) {
                 return run_cells(pass_over({from, from + count - 1}), context, seam);
               }) {}
  Checkpoints(const Checkpoints&) = delete;
  Checkpoints& operator=(const Checkpoints&) = delete;
  ~Checkpoints() = default;

  /// Sweeps all the rows once, and leaves the last block loaded. `take` gets the counts at the starts.
  void sweep(TakeReadings<Value> take, Share share, Context& context) {
    pass_.take = std::move(take);
    share_ = share;
    load(blocks_.count - 1, kFar, context);
    pass_.take = nullptr;
    share_.reset();
  }

  void load(int64_t block, int64_t last_col, Context& context) {
    if (block == loaded_ && last_col <= loaded_cols_) return;
    loaded_ = -1;
    rows_.clear();
    above_ = seams_.at(block, context);
    CellPass<Ring> pass = pass_over({block, block});
    rows_.resize(pass.layout.part.size());
    pass.kept = &rows_;
    // A move to the left reads later columns.
    pass.last_col = loaded_cols_ = pass.tiling.trail == 0 ? last_col : kFar;
    run_cells(pass, context, above_);
    loaded_ = block;
  }

  [[nodiscard]] const Layout& layout() const { return pass_.layout; }
  [[nodiscard]] const CellShape& shape() const { return shape_; }
  [[nodiscard]] const Blocks& blocks() const { return blocks_; }
  [[nodiscard]] Span rows_of(Span blocks) const {
    return {blocks.lo * blocks_.height,
            std::min((blocks.hi + 1) * blocks_.height, layout().frame.rows()) - 1};
  }
  [[nodiscard]] const CellRows<Value>& rows() const { return rows_; }

  /// In the loaded block, or at most a move above it. Null if no route goes on from there.
  [[nodiscard]] const Value* block_at(Cell place) const {
    const int64_t r = place.row - loaded_ * blocks_.height;
    const CellRow<Value>* const row = (r >= 0 ? rows_[r] : above_[above_.size() + r]).get();
    return row != nullptr ? row->block_at(place.col, shape_.stride) : nullptr;
  }

 private:
  [[nodiscard]] CellPass<Ring> pass_over(Span blocks) const {
    CellPass<Ring> pass = pass_;
    pass.layout.part = rows_of(blocks);
    pass.layout.share = {0, 0};
    if (share_) {
      pass.layout.share = share_->piece(static_cast<double>(blocks.lo), static_cast<double>(blocks_.count));
      pass.layout.share.size *= static_cast<double>(blocks.size());
    }
    return pass;
  }

  CellShape shape_;
  Blocks blocks_;
  RowPool<Value> pool_;
  CellPass<Ring> pass_;
  Replay<CellRows<Value>> seams_;
  std::optional<Share> share_;

  int64_t loaded_ = -1;
  int64_t loaded_cols_ = 0;
  CellRows<Value> above_;
  CellRows<Value> rows_;
};

/// The ring is exact.
template <class Ring>
class CheckpointCounts : public routes::OnwardCounts {
 public:
  CheckpointCounts(const Layout& backward, CellShape shape, CellTiling tiling, Blocks blocks)
      : rows_(backward, std::move(shape), tiling, blocks, Ring{}) {}

  std::vector<Best<Integer>> from_starts(Context& context) override {
    std::vector<Best<Integer>> counts(rows_.layout().system->start.cells.size());
    const auto take = [&](const Band& /*band*/, Readings<typename Ring::Value>& readings) {
      for (const auto& [start, count] : readings) assign(counts[start], count);
    };
    rows_.sweep(take, {}, context);
    return counts;
  }

  [[nodiscard]] int64_t part_of(const routes::Arrival& arrival) const override {
    return -(frame().to_frame(arrival.cell).row / rows_.blocks().height);
  }

  void load(int64_t part, std::span<const routes::Arrival> walkers, Context& context) override {
    int64_t last_col = 0;
    for (const routes::Arrival& walker : walkers)
      last_col = std::max(last_col, frame().to_frame(walker.cell).col);
    rows_.load(-part, last_col, context);
  }

  void at(const routes::Arrival& arrival, Best<Integer>& count) const override {
    count.merit = 0;
    if (!rows_.layout().system->board.on_board(arrival.cell)) return;
    const auto* const block = rows_.block_at(frame().to_frame(arrival.cell));
    const Span window = window_of(rows_.layout(), arrival.cell);
    if (block != nullptr && window.contains(arrival.sum))
      assign(count, block[arrival.layer * rows_.shape().pitch + arrival.sum - window.lo]);
  }

  [[nodiscard]] bool recounts() const override { return rows_.blocks().count > 1; }

 private:
  [[nodiscard]] const Frame& frame() const { return rows_.layout().frame; }

  static void assign(Best<Integer>& to, const Best<Integer>& from) { to = from; }
  static void assign(Best<Integer>& to, const Integer& from) {
    to.merit = kNeutralMerit;
    to.count = from;
  }

  Checkpoints<Ring> rows_;
};

}  // namespace wc::sweep
