// The queue is a ring of narrow buckets. Within one the order is loose, so a state may be improved and
// visited again, but when a bucket is done all distances with an estimate that low are final.
#include "engines/shortest/search.hpp"

#include <bit>

namespace wc::shortest {
namespace {

constexpr int64_t kUnreached = int64_t{1} << 62;
// A bucket of lengths is 1/39 of a straight move wide.
constexpr int kLengthBucketBits = 25;

int64_t gap(Span span, int64_t x) { return std::max({span.lo - x, x - span.hi, int64_t{0}}); }

}  // namespace

Search::Search(const StateGraph& graph, Context& context)
    : graph_(graph),
      context_(context),
      stops_(graph.system().ends_absorb),
      bucket_bits_(graph.system().has(kBestLength) ? kLengthBucketBits : 0),
      longest_((graph.state(graph.planes(), 0) + 1) * graph.longest_step()),
      farthest_(longest_) {
  const System& system = graph.system();
  if (system.lengths)
    farthest_ = std::min(farthest_, std::min(system.lengths->hi, 2 * kMostStates) * kStraight);
  if (system.objective->limit) farthest_ = std::min(farthest_, *system.objective->limit);
  const int64_t states = graph.state(graph.planes(), 0);
  lease_ = context.reserve(8.25 * static_cast<double>(states), "the search for the best routes");
  labels_.resize(states);
  is_start_.resize(graph.board().length());
  is_end_.resize(graph.board().length());
}

void Search::block_states() {
  const FlatBoard& board = graph_.board();
  constexpr int64_t kStatesBetweenPolls = 1 << 20;
  for (int32_t plane = 0; plane < graph_.planes(); ++plane) {
    const bool lands_on_closed =
        graph_.is_standing(plane) && !graph_.onward().on_closed[graph_.layer_of(plane)].empty();
    const int8_t* open = board.open();
    const int8_t* closed = lands_on_closed ? board.closed() : open;
    int64_t* labels = &labels_[graph_.state(plane, 0)];
    for (int64_t first = 0; first < board.length(); first += kStatesBetweenPolls, context_.poll()) {
      const int64_t end = std::min(board.length(), first + kStatesBetweenPolls);
      for (int64_t i = first; i < end; ++i) labels[i] = (open[i] | closed[i]) != 0 ? kUnreached : kBlocked;
    }
  }
  zero_ = kUnreached;
}

void Search::forget_last_run() {
  if (zero_ < longest_ + 2 * graph_.longest_step()) block_states();
  zero_ -= longest_ + 1;
  for (const Site& start : starts_) is_start_[start.at] = false;
  for (const Site& end : ends_) is_end_[end.at] = false;
  queue_.clear();
  has_arrived_ = false;
}

void Search::charge(double entries) {
  const double bytes = queue_.bytes() + 6 * sizeof(Entry) * entries;
  if (bytes > queue_lease_.bytes()) context_.resize(queue_lease_, 1.5 * bytes, "the search's queue");
}

std::vector<Site> Search::sites_of(const Ends& ends) {
  const FlatBoard& board = graph_.board();
  std::vector<Site> sites;
  if (ends.is_listed()) {
    for (const Cell cell : ends.cells) {
      if (const auto at = board.position(cell)) sites.push_back({cell, *at});
    }
    return sites;
  }
  if (ends.any) charge(static_cast<double>(board.length()));
  board.for_each([&](Cell cell, int64_t /*phase*/, int64_t at) {
    pulse_();
    if (ends.contains(cell, graph_.system().board.box)) sites.push_back({cell, at});
  });
  return sites;
}

// The largest norm of this form in which no move is longer than its length. It is exact on an open board
// for `four`, `king` and `octile`.
void Search::aim_at_ends() {
  target_ = {};
  for (const Site& end : ends_) {
    const Cell cell = end.cell - graph_.board().layout().box.lo;
    const Span rows = hull(target_.span(0), {cell.row, cell.row});
    const Span cols = hull(target_.span(1), {cell.col, cell.col});
    target_ = {{rows.lo, cols.lo}, {rows.hi, cols.hi}};
  }
  const auto sides = [](const Move& move) {
    return std::minmax({std::abs(move.step.row), std::abs(move.step.col)});
  };
  const auto length = [](const Move& move) { return move.guarded ? kDiagonal : kStraight; };
  long_side_ = kStraight;
  for (const Move& move : graph_.board().layout().moves) {
    if (const int64_t longer = sides(move).second; longer > 0)
      long_side_ = std::min(long_side_, length(move) / longer);
  }
  short_side_ = long_side_;
  for (const Move& move : graph_.board().layout().moves) {
    if (const auto [shorter, longer] = sides(move); shorter > 0)
      short_side_ = std::min(short_side_, (length(move) - long_side_ * longer) / shorter);
  }
}

[[gnu::always_inline]] inline void Search::push(Entry entry, bool stands) {
  int64_t estimate = entry.label - zero_ + (stands ? graph_.price(entry.at) : 0);
  if (long_side_ != 0) {
    const int64_t rows = gap(target_.span(0), entry.row);
    const int64_t cols = gap(target_.span(1), entry.col);
    estimate += long_side_ * std::max(rows, cols) + short_side_ * std::min(rows, cols);
  }
  if (estimate > farthest_) return;
  queue_.push(estimate >> bucket_bits_, entry);
}

[[gnu::always_inline]] inline void Search::take_hops(const Entry& entry, int32_t plane, int64_t label) {
  const std::span<const Hop> hops = graph_.onward().hops[graph_.layer_of(plane)];
  int64_t* labels = &labels_[graph_.state(plane, entry.at)];
  // Which hops improve a label is hard to predict, so they are found without branches.
  for (size_t first = 0; first < hops.size(); first += 64) {
    uint64_t better = 0;
    for (size_t i = std::min(first + 64, hops.size()); i-- > first;)
      better = 2 * better + (label + hops[i].length < labels[hops[i].state_offset] ? 1 : 0);
    for (; better != 0; better &= better - 1) {
      const Hop& hop = hops[first + std::countr_zero(better)];
      const int32_t to = entry.at + hop.offset;
      // Two hops may come to one state.
      if (!graph_.passes_guards(entry.at, hop) || label + hop.length >= labels[hop.state_offset]) continue;
      if (is_stop(to) && hop.to_standing && graph_.is_backward()) continue;
      labels[hop.state_offset] = label + hop.length;
      push({label + hop.length, to, plane + hop.plane_offset, entry.row + hop.rows, entry.col + hop.cols},
           hop.to_standing);
    }
  }
}

void Search::leave_all(const BucketQueue<Entry>::Bucket& bucket, bool nearest) {
  const std::vector<Entry>& entries = bucket.slots;
  const int64_t work = std::ssize(graph_.system().moves.list) / 8 + 1;
  constexpr size_t kLookahead = 8;
  const FlatLayout& layout = graph_.board().layout();
  const int64_t line = std::min(coordinate(layout.stride, layout.order[1]), graph_.board().margin());
  for (size_t i = 0; i < bucket.size; ++i, pulse_(work)) {
    if (i + kLookahead < bucket.size) {
      const Entry& later = entries[i + kLookahead];
      const int64_t* label = &labels_[graph_.state(later.plane, later.at)];
      __builtin_prefetch(label - line);
      __builtin_prefetch(label - 1);
      __builtin_prefetch(label + 1);
      __builtin_prefetch(label + line);
      graph_.prefetch(later.at, line);
    }
    const Entry entry = entries[i];
    if (labels_[graph_.state(entry.plane, entry.at)] != entry.label) continue;
    const bool stands = graph_.is_standing(entry.plane);
    const bool at_end = stands && is_end(entry.at);
    const int64_t label = entry.label + (stands ? graph_.price(entry.at) : 0);
    graph_.land(
        graph_.onward(), entry.plane, entry.at, [&](int32_t plane) __attribute__((always_inline)) {
          if (at_end && nearest && graph_.is_goal(plane)) has_arrived_ = true;
          if (!(at_end && stops_ && !graph_.is_backward())) take_hops(entry, plane, label);
        });
  }
  charge(0);
}

void Search::run(const Ends& start, const Ends& end, bool nearest) {
  forget_last_run();
  ends_ = nearest || stops_ ? sites_of(end) : std::vector<Site>();
  end_positions_ = {};
  for (const Site& site : ends_) {
    is_end_[site.at] = true;
    end_positions_ = hull(end_positions_, {site.at, site.at});
  }
  if (nearest && ends_.empty()) return;
  long_side_ = short_side_ = 0;
  if (nearest && graph_.system().has(kBestLength) && !graph_.system().has(kRays)) aim_at_ends();
  starts_ = sites_of(graph_.is_backward() ? end : start);
  charge(static_cast<double>(starts_.size() * graph_.seed_planes().size()));
  for (const auto& [cell, at] : starts_) {
    is_start_[at] = true;
    const Cell inside = cell - graph_.board().layout().box.lo;
    for (const int32_t plane : graph_.seed_planes()) {
      if (labels_[graph_.state(plane, at)] == kBlocked) continue;
      labels_[graph_.state(plane, at)] = zero_;
      push({zero_, static_cast<int32_t>(at), plane, static_cast<int32_t>(inside.row),
            static_cast<int32_t>(inside.col)},
           true);
    }
  }
  for (const auto* bucket = queue_.next(false); bucket != nullptr && !has_arrived_;
       bucket = queue_.next(true))
    leave_all(*bucket, nearest);
}

std::optional<int64_t> Search::total(int32_t plane, int64_t at) const {
  const int64_t label = labels_[graph_.state(plane, at)];
  const int64_t distance = label - zero_ + graph_.price(at);
  if (label == kBlocked || distance > farthest_ || !graph_.is_standing(plane)) return {};
  bool may_end = false;
  graph_.land(graph_.onward(), plane, at,
              [&](int32_t landed) { may_end = may_end || graph_.is_goal(landed); });
  return may_end ? std::optional(distance) : std::nullopt;
}

}  // namespace wc::shortest
