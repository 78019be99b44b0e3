// Once the distances are known, a shortest route is one that takes only tight moves: those that add their
// whole length to the distance. Walking back along them from the end finds the few cells that need a
// count, which may have hundreds of digits.
#include "engines/shortest/router.hpp"

#include "arith/rings.hpp"
#include "engines/stencil/tape_answer.hpp"

namespace wc::shortest {

// Adds counts along the tight moves: from the start onward, or from the end back.
template <class Ring>
class Router::Spreader {
 public:
  using Value = typename Ring::Value;

  Spreader(const Router& router, const Ring& ring, bool back)
      : router_(router), search_(router.search_), ring_(ring), back_(back), pulse_(router.context_) {
    const size_t nodes = router.nodes_.size();
    charge(static_cast<double>(nodes * (sizeof(Value) + sizeof(int64_t))));
    counts.resize(nodes);
    last_scan_.resize(search_.rays().empty() ? 0 : nodes);
  }

  /// Without `keep`, only the counts of the nearest ends are left.
  void spread(bool keep) {
    const std::vector<int32_t>& nodes = router_.nodes_;
    for (size_t i = 0; !back_ && i < nodes.size() && search_.distance(nodes[i]) == 0; ++i)
      counts[i] = ring_.from(1);
    for (size_t i = 0; back_ && i < search_.nearest_ends().size(); ++i) {
      count_at(search_.nearest_ends()[i]) = ring_.from(1);
    }
    const auto nth = [&](size_t i) { return nodes[back_ ? nodes.size() - 1 - i : i]; };
    const int64_t last = keep ? -1 : search_.distance(search_.nearest_ends()[0]);
    for (size_t i = 0; i < nodes.size();) {
      const int64_t distance = search_.distance(nth(i));
      level_.clear();
      for (; i < nodes.size() && search_.distance(nth(i)) == distance; ++i) level_.push_back(nth(i));
      for (const Hop& ray : search_.rays()) follow_ray(ray, distance);
      double digits = 0;
      for (const int32_t at : level_) {
        follow_jumps(at);
        digits += ring_.heap_bytes(count_at(at));
        if (!keep && distance != last) count_at(at) = Value{};
      }
      // Counts that are dropped still need room for this level and the next.
      charge(keep ? digits : std::max(0.0, 4 * digits - widest_));
      widest_ = std::max(widest_, 4 * digits);
    }
  }

  std::vector<Value> counts;

 private:
  Value& count_at(int64_t at) { return counts[router_.node_at_[at]]; }
  [[nodiscard]] bool is_node(int64_t at) const { return router_.node_at_[at] != kNoNode; }

  void charge(double more) {
    if ((bytes_ += more) <= lease_.bytes()) return;
    router_.context_.resize(lease_, 1.05 * bytes_, "the counts of shortest routes");
  }

  void add_move(int64_t from, int64_t to, uint64_t ways) {
    ring_.add_times(count_at(back_ ? from : to), count_at(back_ ? to : from), ways);
  }

  void follow_jumps(int64_t from) {
    pulse_(std::ssize(search_.jumps()) + 1);
    if (search_.is_stop(from)) return;
    for (const Hop& hop : search_.jumps()) {
      if (is_node(from + hop.offset) && search_.is_tight(from, hop))
        add_move(from, from + hop.offset, hop.ways);
    }
  }

  // One running sum serves all the cells of this level that lie on a line, so each cell is passed twice
  // at most: for its own level, and for the one before.
  void follow_ray(const Hop& ray, int64_t distance) {
    std::sort(level_.begin(), level_.end(),
              [&](int32_t a, int32_t b) { return ray.offset > 0 ? a < b : a > b; });
    ++scans_;
    for (const int32_t head : level_) {
      if (last_scan_[router_.node_at_[head]] == scans_ || search_.is_stop(head)) continue;
      int64_t tail = head;
      while (search_.distance(tail + ray.offset) >= distance || search_.is_stop(tail + ray.offset)) {
        tail += ray.offset;
      }
      Value sum{};
      const int64_t onward = back_ ? -ray.offset : ray.offset;
      for (int64_t at = back_ ? tail : head; at != (back_ ? head : tail) + onward; at += onward, pulse_()) {
        if (!is_node(at)) continue;
        const bool leaves = search_.distance(at) == distance && !search_.is_stop(at);
        const bool lands = search_.distance(at) == distance + kStraight;
        if (leaves) last_scan_[router_.node_at_[at]] = scans_;
        if (back_ ? lands : leaves) ring_.add(sum, count_at(at));
        if (back_ ? leaves : lands) ring_.add_times(count_at(at), sum, ray.ways);
      }
    }
  }

  const Router& router_;
  const Search& search_;
  Ring ring_;
  bool back_;
  Pulse pulse_;
  Lease lease_;
  double bytes_ = 0;
  double widest_ = 0;
  std::vector<int32_t> level_;
  std::vector<int64_t> last_scan_;
  int64_t scans_ = 0;
};

Router::Router(const System& system, const steps::Tape& tape, Context& context)
    : system_(system),
      context_(context),
      search_(tape, system.board.box, system.task == Task::departures,
              system.rules.steps.value_or(kFar), context),
      lease_(context.reserve(16 * static_cast<double>(tape.length()), "the cells on shortest routes")),
      node_at_(tape.length(), kNoNode) {}

void Router::choose_nodes(bool only_on_routes) {
  for (const int32_t at : nodes_) node_at_[at] = kNoNode;
  nodes_.clear();
  if (!only_on_routes) {
    nodes_ = search_.visited();
  } else if (!search_.nearest_ends().empty()) {
    // A tight move goes back one or two whole units of distance, so three lists sort the cells.
    std::array<std::vector<int32_t>, 3> waiting;
    int64_t units = search_.distance(search_.nearest_ends()[0]) / kStraight;
    waiting[units % 3] = search_.nearest_ends();
    for (Pulse pulse(context_); units >= 0; --units) {
      for (const int32_t to : waiting[units % 3]) {
        nodes_.push_back(to);
        for (const Hop& hop : search_.jumps()) {
          const auto from = static_cast<int32_t>(to - hop.offset);
          if (!search_.is_tight(from, hop) || node_at_[from] != kNoNode) continue;
          node_at_[from] = 0;
          waiting[search_.distance(from) / kStraight % 3].push_back(from);
        }
        pulse(std::ssize(search_.jumps()));
      }
      waiting[units % 3].clear();
    }
    std::reverse(nodes_.begin(), nodes_.end());
  }
  for (size_t i = 0; i < nodes_.size(); ++i) node_at_[nodes_[i]] = static_cast<int32_t>(i);
}

template <class Ring>
Answer Router::answer_in(const Ring& ring) {
  using Value = typename Ring::Value;
  const bool count = system_.task == Task::count;
  if (count && search_.nearest_ends().empty()) return {.count = Count(Value{})};
  Spreader<Ring> onward(*this, ring, false);
  onward.spread(!count);
  if (count) {
    Value sum{};
    for (const int32_t end : search_.nearest_ends()) ring.add(sum, onward.counts[node_at_[end]]);
    return {.count = Count(std::move(sum)), .length = length_of(search_.distance(search_.nearest_ends()[0]))};
  }
  std::optional<Spreader<Ring>> back;
  if (system_.task == Task::traffic) back.emplace(*this, ring, true).spread(true);
  const auto read = [&](int64_t /*phase*/, int64_t at, Value& value) {
    const int32_t node = node_at_[at];
    if (node != kNoNode)
      value = back ? ring.multiply(onward.counts[node], back->counts[node]) : onward.counts[node];
  };
  return {.numbers = steps::gather(system_, system_.task, search_.tape(), ring, context_, read)};
}

// A shortest route to a set of ends meets no other end on its way, so stopping matters only for arrivals.
Answer Router::solve(const Ends& start, const Ends& end) {
  const bool between_ends = system_.task == Task::count || system_.task == Task::traffic;
  if (between_ends) {
    search_.run(start, end, Search::Goal::nearest_end);
  } else if (system_.task == Task::departures) {
    search_.run(end, {}, Search::Goal::everywhere);
  } else {
    search_.run(start, end,
                system_.ends_absorb ? Search::Goal::stop_at_ends : Search::Goal::everywhere);
  }
  choose_nodes(between_ends && search_.rays().empty());
  return with_ring(system_.arithmetic, [&](const auto& ring) { return answer_in(ring); });
}

}  // namespace wc::shortest
