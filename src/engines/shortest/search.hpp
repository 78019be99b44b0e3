// Distances from a set of cells, by A* with every tie kept. No route is counted here.
// Time O(states * moves) while the prices are small, and memory for one label in each state.
#pragma once

#include "engines/shortest/bucket_queue.hpp"
#include "engines/shortest/state_graph.hpp"

namespace wc::shortest {

/// A cell and its position.
struct Site {
  Cell cell;
  int64_t at = 0;
};

/// It can be run many times, and then costs only the states that it visits.
class Search {
 public:
  /// Of a state that no route can enter. No label that is lower is ever set here.
  static constexpr int64_t kBlocked = -1;

  Search(const StateGraph& graph, Context& context);

  /// With `nearest`, the search ends when it has found the best routes to any of the ends.
  void run(const Ends& start, const Ends& end, bool nearest);

  [[nodiscard]] const std::vector<Site>& ends() const { return ends_; }
  /// A state's label, less `zero()`, is its distance before it pays for its own cell. That is final for each
  /// state on a best route, and never too low for the others. A caller that changes a label must restore it.
  [[nodiscard]] int64_t* labels() { return labels_.data(); }
  [[nodiscard]] int64_t zero() const { return zero_; }
  /// The distance of the routes that end with this state, if it may end one and is near enough.
  [[nodiscard]] std::optional<int64_t> total(int32_t plane, int64_t at) const;
  [[nodiscard]] bool is_seed(int32_t plane, int64_t at) const {
    return is_start_[at] && std::ranges::binary_search(graph_.seed_planes(), plane);
  }
  /// Whether routes stop on the cell, if they stand on it.
  [[nodiscard]] bool is_stop(int64_t at) const { return stops_ && is_end(at); }

 private:
  struct Entry {
    int64_t label;
    int32_t at;
    int32_t plane;
    int32_t row;
    int32_t col;
  };

  [[nodiscard]] bool is_end(int64_t at) const { return end_positions_.contains(at) && is_end_[at]; }
  void block_states();
  void forget_last_run();
  [[nodiscard]] std::vector<Site> sites_of(const Ends& ends);
  void aim_at_ends();
  void push(Entry entry, bool stands);
  void take_hops(const Entry& entry, int32_t plane, int64_t label);
  void leave_all(const BucketQueue<Entry>::Bucket& bucket, bool nearest);
  void charge(double entries);

  const StateGraph& graph_;
  Context& context_;
  Pulse pulse_{context_};
  bool stops_;
  /// A bucket holds the estimates that agree above these bits.
  int bucket_bits_;
  /// No distance is larger.
  int64_t longest_;
  /// No distance that counts is larger.
  int64_t farthest_;
  Lease lease_;
  Lease queue_lease_;
  /// Each run lowers `zero_`, so that old labels look like states not yet reached.
  Buffer<int64_t> labels_;
  int64_t zero_ = 0;
  std::vector<bool> is_start_;
  std::vector<bool> is_end_;
  std::vector<Site> starts_;
  std::vector<Site> ends_;
  /// It holds all the ends, and spares most states a look at memory.
  Span end_positions_;

  /// The way left is at least long_side * max(rows, cols) + short_side * min(rows, cols) to the target.
  Box target_;
  int64_t long_side_ = 0;
  int64_t short_side_ = 0;

  BucketQueue<Entry> queue_;
  bool has_arrived_ = false;
};

}  // namespace wc::shortest
