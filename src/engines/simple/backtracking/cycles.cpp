// Each cycle is walked from its first node, through later nodes only.
#include <algorithm>
#include <cmath>

#include "arith/rings.hpp"
#include "engines/simple/backtracking/backtracking.hpp"
#include "engines/simple/cover_test.hpp"
#include "model/store_count.hpp"
#include "passes/selection.hpp"

namespace wc::simple {
namespace {

class CycleWalker : public RouteSource {
 public:
  CycleWalker(Graph graph, Context& context)
      : graph_(std::move(graph)),
        lease_(context.reserve(graph_.bytes(), "the board's graph")),
        visited_(graph_.size(), 0),
        to_root_(graph_.size(), kUnreachable),
        met_(graph_.size(), 0),
        last_root_(
            std::min<int>(std::ranges::find(graph_.nodes, true, &Node::required) - graph_.nodes.begin(),
                          graph_.size() - 1)),
        required_left_(graph_.count(&Node::required)) {}

  /// Goes on to the next cycle. False after the last, or once `work` has been done in all.
  bool advance(Context& context, int64_t work = INT64_MAX) {
    while (work_ < work && (!path_.empty() || begin_next_root(context))) {
      // Only here may a poll throw, so that the caller can go on after it.
      if (++work_ > next_poll_) next_poll_ = work_ + (1 << 14), context.poll();
      Frame& top = path_.back();
      if (top.next_link == graph_.first_link[top.node + 1]) {
        pop();
      } else if (const Link& link = graph_.links[top.next_link++]; enter(link) && closes()) {
        return true;
      }
    }
    return false;
  }
  [[nodiscard]] bool is_over() const { return path_.empty() && root_ >= last_root_; }
  [[nodiscard]] int64_t length() const { return std::ssize(path_); }
  [[nodiscard]] Cell cell(int64_t place) const { return graph_.nodes[path_[place % length()].node].cell; }

  bool next(Route& route, Context& context) override {
    if (!advance(context)) return false;
    route.clear();
    for (int64_t place = 0; place <= length(); ++place) route.push_back(cell(place));
    return true;
  }

 private:
  struct Frame {
    int node;
    int next_link;
    /// Whether the path so far can be walked backwards.
    bool is_two_way;
  };

  bool begin_next_root(Context& context) {
    if (root_ >= last_root_) return false;
    context.report(static_cast<double>(root_ + 1) / (last_root_ + 1));
    for (const int node : near_) to_root_[node] = kUnreachable;
    near_.assign(1, ++root_);
    to_root_[root_] = 0;
    const int furthest = graph_.symmetric ? graph_.most_steps() / 2 : graph_.most_steps();
    for (size_t next = 0; next < near_.size() && to_root_[near_[next]] < furthest; ++next, ++work_) {
      for (const Link& link : graph_.links_of(near_[next])) {
        if (link.in == 0 || link.node < root_ || to_root_[link.node] != kUnreachable) continue;
        to_root_[link.node] = to_root_[near_[next]] + 1;
        near_.push_back(link.node);
      }
    }
    push(root_, true);
    return true;
  }

  void push(int node, bool is_two_way) {
    path_.push_back({node, graph_.first_link[node], is_two_way});
    visited_[node] = 1;
    required_left_ -= int{graph_.nodes[node].required};
  }

  void pop() {
    visited_[path_.back().node] = 0;
    required_left_ += int{graph_.nodes[path_.back().node].required};
    path_.pop_back();
  }

  bool enter(const Link& link) {
    // With so few moves left, looking ahead costs more than it saves.
    constexpr int kMovesWorthALook = 10;
    const int64_t left = graph_.most_steps() - length();
    if (link.out == 0 || visited_[link.node] != 0 || to_root_[link.node] > left) return false;
    push(link.node, path_.back().is_two_way && link.in != 0);
    if (left < kMovesWorthALook || may_close()) return true;
    pop();
    return false;
  }

  [[nodiscard]] bool may_be_last(int node) const {
    return to_root_[node] == 1 && (!graph_.symmetric || node > path_[1].node);
  }

  bool may_close() {
    const int last = path_.back().node;
    if (required_left_ > 0) {
      work_ += graph_.size();
      return cover_test_.passes(visited_, last, required_left_, [&](int node) { return may_be_last(node); });
    }
    queue_.assign(1, last);
    met_[last] = ++floods_;
    for (size_t next = 0; next < queue_.size(); ++next, ++work_) {
      if (may_be_last(queue_[next])) return true;
      for (const Link& link : graph_.links_of(queue_[next])) {
        if (link.out != 0 && visited_[link.node] == 0 && to_root_[link.node] != kUnreachable &&
            std::exchange(met_[link.node], floods_) != floods_)
          queue_.push_back(link.node);
      }
    }
    return false;
  }

  // A cycle that can be walked both ways counts in the direction that goes to the earlier neighbour first.
  [[nodiscard]] bool closes() const {
    const Frame& top = path_.back();
    if (!may_be_last(top.node) || length() < 3 || length() < graph_.steps.lo || required_left_ > 0)
      return false;
    return top.node > path_[1].node || !top.is_two_way ||
           std::ranges::find(graph_.links_of(top.node), root_, &Link::node)->in == 0;
  }

  Graph graph_;
  Lease lease_;
  CoverTest cover_test_{graph_};
  std::vector<uint8_t> visited_;
  /// Through later nodes; and the nodes for which that is known.
  std::vector<int> to_root_;
  std::vector<int> near_;
  std::vector<uint64_t> met_;
  uint64_t floods_ = 0;
  std::vector<int> queue_;
  std::vector<Frame> path_;
  int root_ = -1;
  /// A cycle's first node cannot come after a required one.
  int last_root_;
  int required_left_;
  int64_t work_ = 0;
  int64_t next_poll_ = 0;
};

class WalkedRanks : public routes::RankedRoutes {
 public:
  WalkedRanks(const Graph& graph, Context& context)
      : graph_(graph), lease_(context.reserve(graph.bytes(), "the board's graph")) {
    for (CycleWalker walker(graph, context); walker.advance(context);) ++total_;
  }

  [[nodiscard]] const Integer& total() const override { return total_; }
  void unrank(Integer rank, Route& route, Context& context) override {
    CycleWalker walker(graph_, context);
    for (uint64_t left = rank.get_ui(); left > 0; --left) walker.advance(context);
    walker.next(route, context);
  }

 private:
  Graph graph_;
  Lease lease_;
  Integer total_;
};

}  // namespace

Estimate walked_cycles_estimate(const System& system, const Graph& graph) {
  constexpr double kMostBits = 500;
  constexpr double kSecondsOfHope = 20;
  constexpr int64_t kCyclesTried = 8;
  const double nodes = std::max(1, graph.size());
  const double degree = static_cast<double>(graph.links.size()) / nodes;
  // Paths from the first node wander off freely for half of their moves.
  const double bits = std::min({0.7 * graph.most_steps() * std::log2(std::max(1.0, degree - 1)),
                                0.8 * (degree / 2 - 1) * nodes + 4, kMostBits});
  const double walks = 1 + static_cast<double>(system.selection.sample.value_or(0));
  Estimate estimate{
      .work = 100 * kAllocation + walks * nodes * std::exp2(bits) * 4 * degree * kScalarAddition,
      .bytes = 2 * graph.bytes() + 8 * system.numbers(),
      .is_firm = false};
  if (system.task != Task::routes || routes::needs_ranks(system.selection)) return estimate;
  estimate.preferred_beyond = kSecondsOfHope;
  const auto work = static_cast<int64_t>(std::min(0x1p18 + 8 * nodes * nodes, 0x1p26));
  Context context;
  CycleWalker walker(graph, context);
  int64_t left = std::min(kCyclesTried, system.selection.first.value_or(kFar));
  while (left > 0 && walker.advance(context, work)) --left;
  if (left == 0 || walker.is_over()) estimate.work = 100 * kAllocation + nodes * kProbe;
  return estimate;
}

Answer walked_cycles(const System& system, const Graph& graph, Context& context) {
  if (system.task == Task::routes) {
    return {.routes =
                routes::needs_ranks(system.selection)
                    ? routes::select(std::make_shared<WalkedRanks>(graph, context), system.selection)
                    : routes::first_of(std::make_shared<CycleWalker>(graph, context), system.selection)};
  }
  const Lease lease =
      context.reserve(system.numbers() * (8 + Numbers::bytes_each(system.arithmetic)), "the answer");
  std::vector<uint64_t> counts(static_cast<size_t>(std::max(system.numbers(), 1.0)));
  for (CycleWalker walker(graph, context); walker.advance(context);) {
    if (system.task == Task::count) ++counts[0];
    if (system.task == Task::series_by_steps && walker.length() < system.terms) ++counts[walker.length()];
    for (int64_t place = 0; system.task == Task::traffic && place < walker.length(); ++place)
      ++counts[system.window.index(walker.cell(place))];
  }
  if (system.task == Task::count) return {.count = convert(counts[0], system.arithmetic)};
  Answer answer;
  answer.numbers = Numbers::zeros(system.arithmetic, counts.size());
  for (size_t i = 0; i < counts.size(); ++i) {
    if (counts[i] != 0) store_count(answer.numbers, i, convert(counts[i], system.arithmetic));
  }
  return answer;
}

}  // namespace wc::simple
