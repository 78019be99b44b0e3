// The queue is a ring of narrow buckets. Within one the order is loose, so a cell may be improved and
// visited again, but when a bucket is done all distances with an estimate that low are final.
#include "engines/shortest/search.hpp"

#include <bit>

namespace wc::shortest {
namespace {

static_assert(Int128{kDiagonal} * kDiagonal + 1 == 2 * Int128{kStraight} * kStraight);

// Below every label, even when a move's length is taken from it.
constexpr int64_t kClosed = -1;
constexpr int64_t kUnreached = int64_t{1} << 62;

int64_t gap(Span span, int64_t x) { return std::max({span.lo - x, x - span.hi, int64_t{0}}); }

}  // namespace

void refuse_search(double cells) {
  over_limit(
      "--shortest: the search would cover about {:.2g} cells, but the limit is {}; narrow the board with "
      "--where, or bring the ends closer",
      cells, kMostPositions);
}

// P * P = -1 modulo Q, so multiplying by -P leaves b.
Length length_of(int64_t distance) {
  const int64_t diagonal = distance % kStraight * (2 * kStraight - kDiagonal) % kStraight;
  return {(distance - diagonal * kDiagonal) / kStraight, diagonal};
}

Search::Search(const steps::Tape& tape, const Box& board_box, bool against, int64_t most_length,
               Context& context)
    : tape_(tape),
      board_box_(board_box),
      farthest_(std::min(most_length, 2 * kMostPositions) * kStraight),
      context_(context) {
  if (tape.length() > kMostPositions) refuse_search(static_cast<double>(tape.length()));
  // The labels, and the list of visits while it grows.
  lease_ = context.reserve(21 * static_cast<double>(tape.length()), "the search for shortest routes");
  labels_.resize(tape.length());
  is_end_.resize(tape.length());
  const steps::Layout& layout = tape.layout();
  for (const Move& move : layout.moves) {
    const Cell step = against ? -move.step : move.step;
    if (step == Cell{}) continue;
    (move.ray ? rays_ : jumps_)
        .push_back({layout.offset(step), move.guarded ? kDiagonal : kStraight,
                    move.guarded ? layout.offset({step.row, 0}) : 0,
                    move.guarded ? layout.offset({0, step.col}) : 0, static_cast<int32_t>(step.row),
                    static_cast<int32_t>(step.col), move.ways});
  }
}

void Search::forget_last_run() {
  const int64_t longest = (tape_.length() + 1) * kDiagonal;
  if (zero_ < longest + kDiagonal) {
    const int8_t* open = tape_.open();
    for (int64_t i = 0; i < tape_.length(); ++i) labels_[i] = (kUnreached & open[i]) | (kClosed & ~open[i]);
    zero_ = kUnreached;
  }
  zero_ -= longest;
  for (const Entry& end : ends_) is_end_[end.at] = false;
  for (std::vector<Entry>& bucket : buckets_) bucket.clear();
  queued_ = 0;
  visited_.clear();
  nearest_.clear();
}

std::vector<Search::Entry> Search::entries_of(const Ends& ends) const {
  std::vector<Entry> entries;
  const auto add = [&](Cell cell, int64_t at) {
    cell = cell - tape_.layout().box.lo;
    entries.push_back(
        {zero_, static_cast<int32_t>(at), static_cast<int32_t>(cell.row), static_cast<int32_t>(cell.col)});
  };
  if (ends.is_listed()) {
    for (const Cell cell : ends.cells) {
      if (const auto at = tape_.position(cell)) add(cell, *at);
    }
    return entries;
  }
  tape_.for_each([&](Cell cell, int64_t /*phase*/, int64_t at) {
    if (ends.contains(cell, board_box_)) add(cell, at);
  });
  return entries;
}

// The largest norm of this form in which no move is longer than its length. It is exact on an open board
// for `four`, `king` and `octile`.
void Search::aim_at(const std::vector<Entry>& ends) {
  target_ = {};
  for (const Entry& end : ends) {
    const Span rows = hull(target_.span(0), {end.row, end.row});
    const Span cols = hull(target_.span(1), {end.col, end.col});
    target_ = {{rows.lo, cols.lo}, {rows.hi, cols.hi}};
  }
  long_side_ = kStraight;
  for (const Hop& hop : jumps_) {
    const int64_t longer = std::max(std::abs(hop.rows), std::abs(hop.cols));
    if (longer > 0) long_side_ = std::min(long_side_, hop.length / longer);
  }
  short_side_ = long_side_;
  for (const Hop& hop : jumps_) {
    const int64_t longer = std::max(std::abs(hop.rows), std::abs(hop.cols));
    const int64_t shorter = std::min(std::abs(hop.rows), std::abs(hop.cols));
    if (shorter > 0) short_side_ = std::min(short_side_, (hop.length - long_side_ * longer) / shorter);
  }
}

inline int64_t Search::estimate(const Entry& entry) const {
  const int64_t rows = gap(target_.span(0), entry.row);
  const int64_t cols = gap(target_.span(1), entry.col);
  return entry.label - zero_ + long_side_ * std::max(rows, cols) + short_side_ * std::min(rows, cols);
}

inline void Search::push(const Entry& entry) {
  labels_[entry.at] = entry.label;
  buckets_[(estimate(entry) >> kBucketBits) & (kBuckets - 1)].push_back(entry);
  ++queued_;
}

inline void Search::leave(const Entry& entry) {
  const int64_t* labels = labels_.data() + entry.at;
  const int8_t* open = tape_.open() + entry.at;
  // Which jumps improve a label is hard to predict, so they are found without branches.
  for (size_t first = 0; first < jumps_.size(); first += 64) {
    uint64_t better = 0;
    for (size_t i = std::min(first + 64, jumps_.size()); i-- > first;) {
      better = 2 * better + (entry.label + jumps_[i].length < labels[jumps_[i].offset] ? 1 : 0);
    }
    for (; better != 0; better &= better - 1) {
      const Hop& hop = jumps_[first + std::countr_zero(better)];
      if ((open[hop.guard] & open[hop.other_guard]) == 0) continue;
      push({entry.label + hop.length, static_cast<int32_t>(entry.at + hop.offset), entry.row + hop.rows,
            entry.col + hop.cols});
    }
  }
  // A cell that is no farther from the start carries the ray on by itself.
  for (const Hop& ray : rays_) {
    for (int64_t at = entry.at + ray.offset; labels_[at] > entry.label || is_stop(at); at += ray.offset) {
      if (labels_[at] > entry.label + kStraight)
        push({entry.label + kStraight, static_cast<int32_t>(at), 0, 0});
    }
  }
}

void Search::run(const Ends& start, const Ends& end, Goal goal) {
  forget_last_run();
  goal_ = goal;
  const auto charge = [&](double entries) {
    context_.resize(queue_lease_, std::max(queue_lease_.bytes(), 3 * sizeof(Entry) * entries),
                    "the search's queue");
  };
  charge(start.any || (end.any && goal != Goal::everywhere) ? 2 * static_cast<double>(tape_.length()) : 0);
  ends_ = goal == Goal::everywhere ? std::vector<Entry>() : entries_of(end);
  for (const Entry& entry : ends_) is_end_[entry.at] = true;
  const std::vector<Entry> starts = entries_of(start);
  if (starts.empty() || (goal == Goal::nearest_end && ends_.empty())) return;
  long_side_ = short_side_ = 0;
  // The estimates of several starts might not fit the ring.
  if (goal == Goal::nearest_end && starts.size() == 1 && rays_.empty()) aim_at(ends_);
  for (const Entry& entry : starts) push(entry);

  Pulse pulse(context_);
  int64_t best = kUnreached;
  for (int64_t bucket = estimate(starts[0]) >> kBucketBits; queued_ > 0 && nearest_.empty(); ++bucket) {
    std::vector<Entry>& entries = buckets_[bucket & (kBuckets - 1)];
    if (entries.empty()) continue;
    for (size_t i = 0; i < entries.size(); ++i, pulse(std::ssize(jumps_) / 8 + 1)) {
      const Entry entry = entries[i];
      if (labels_[entry.at] != entry.label || entry.label - zero_ > farthest_) continue;
      visited_.push_back(entry.at);
      if (!is_end_[entry.at]) {
        leave(entry);
      } else if (goal == Goal::nearest_end) {
        nearest_.push_back(entry.at);
        best = std::min(best, entry.label);
      }
    }
    if (3.0 * sizeof(Entry) * static_cast<double>(queued_) > queue_lease_.bytes()) {
      charge(2 * static_cast<double>(queued_));
    }
    queued_ -= std::ssize(entries);
    entries.clear();
  }
  std::erase_if(nearest_, [&](int32_t at) { return labels_[at] != best; });
  std::sort(nearest_.begin(), nearest_.end());
  nearest_.erase(std::unique(nearest_.begin(), nearest_.end()), nearest_.end());
}

}  // namespace wc::shortest
