// Two things spare most of the walking. Of routes that are images of each other, only one is walked. And each
// node keeps the number of free ends beside it, so the last three moves of a route are counted without being
// made.
#include <algorithm>
#include <cmath>

#include "base/workers.hpp"
#include "engines/simple/backtracking/backtracking.hpp"
#include "engines/simple/backtracking/symmetry.hpp"

namespace wc::simple {
namespace {

constexpr int kMovesCounted = 3;
constexpr int kMostMovesWalked = 200;
constexpr int kMostNeighbours = 1 << 12;
// Added to the score of a visited node, which makes it negative.
constexpr int kVisited = -(1 << 14);
constexpr size_t kPrefixesWanted = 512;

struct Prefix {
  std::vector<int> nodes;
  /// How many routes it stands for, and the symmetries that keep it.
  uint64_t images = 1;
  std::vector<const Symmetry*> kept_by{};
};

int most_neighbours(const Graph& graph) {
  size_t most = 0;
  for (int node = 0; node < graph.size(); ++node) most = std::max(most, graph.links_of(node).size());
  return static_cast<int>(most);
}

// Every node has as many neighbours: the missing ones are a last node that is always visited. If `kDegree` is
// not 0, that is their number.
template <int kDegree>
class RouteWalker {
 public:
  RouteWalker(const Graph& graph, Context& context)
      : degree_(kDegree != 0 ? kDegree : most_neighbours(graph)),
        limit_(graph.most_steps()),
        neighbours_(static_cast<size_t>(graph.size() + 1) * degree_, graph.size()),
        scores_(graph.size() + 1, 0),
        to_end_(distances(graph, &Node::end)),
        counts_(limit_ + 1),
        pulse_(context) {
    for (int node = 0; node < graph.size(); ++node) {
      std::ranges::transform(graph.links_of(node), neighbours_.begin() + node * degree_, &Link::node);
      for (const Link& link : graph.links_of(node)) scores_[node] += int{graph.nodes[link.node].end};
    }
    scores_.back() = INT32_MIN / 2;
  }

  /// Adds the routes that begin with the prefix.
  void walk(const Prefix& prefix, std::vector<Integer>& totals) {
    std::ranges::fill(counts_, 0);
    const std::span before(prefix.nodes.data(), prefix.nodes.size() - 1);
    for (const int node : before) mark(node, 1);
    extend(prefix.nodes.back(), static_cast<int>(before.size()));
    for (const int node : before) mark(node, -1);
    for (size_t moves = 0; moves < counts_.size(); ++moves)
      totals[moves] += Integer(counts_[moves]) * prefix.images;
  }

 private:
  [[nodiscard]] int degree() const { return kDegree != 0 ? kDegree : degree_; }
  [[nodiscard]] const int* neighbours_of(int node) const {
    return &neighbours_[static_cast<size_t>(node) * degree()];
  }

  void mark(int node, int sign) {
    const int change = to_end_[node] == 0 ? sign : 0;
    int* const scores = scores_.data();
    scores[node] += sign * kVisited;
    const int degree = this->degree();
#pragma GCC unroll 8
    for (int i = 0; i < degree; ++i) scores[neighbours_of(node)[i]] -= change;
  }

  void count_last_moves(int node) {
    const int* const scores = scores_.data();
    int64_t two = 0;
    int64_t three = 0;
    const int degree = this->degree();
#pragma GCC unroll 8
    for (int i = 0; i < degree; ++i) {
      const int next = neighbours_of(node)[i];
      if (scores[next] < 0) continue;
      two += scores[next];
      const int own = int{to_end_[next] == 0};
#pragma GCC unroll 8
      for (int k = 0; k < degree; ++k) three += std::max(scores[neighbours_of(next)[k]] - own, 0);
    }
    counts_[limit_ - 2] += scores[node] - kVisited;
    counts_[limit_ - 1] += two;
    counts_[limit_] += three;
  }

  void extend(int node, int moves) {  // NOLINT(misc-no-recursion): at most kMostMovesWalked deep.
    counts_[moves] += uint64_t{to_end_[node] == 0};
    mark(node, 1);
    const int left = limit_ - moves - 1;
    if (left + 1 == kMovesCounted) {
      count_last_moves(node);
    } else {
      if (left > kMovesCounted + 1) pulse_(64);
      for (int i = 0; i < degree(); ++i) {
        const int next = neighbours_of(node)[i];
        if (scores_[next] >= 0 && to_end_[next] <= left) extend(next, moves + 1);
      }
    }
    mark(node, -1);
  }

  int degree_;
  int limit_;
  std::vector<int> neighbours_;
  /// The free ends beside each node, plus kVisited if it is.
  std::vector<int> scores_;
  std::vector<int> to_end_;
  std::vector<uint64_t> counts_;
  Pulse pulse_;
};

// One move on. Of the moves that a prefix's symmetries turn into each other, only the first is made.
std::vector<Prefix> longer(const std::vector<Prefix>& prefixes, const Graph& graph) {
  std::vector<Prefix> found;
  for (const Prefix& prefix : prefixes) {
    for (const Link& link : graph.links_of(prefix.nodes.back())) {
      const auto image = [&](const Symmetry* symmetry) { return (*symmetry)[link.node]; };
      if (std::ranges::count(prefix.nodes, link.node) > 0 ||
          std::ranges::any_of(prefix.kept_by, [&](const Symmetry* own) { return image(own) < link.node; }))
        continue;
      Prefix& next = found.emplace_back(prefix);
      next.nodes.push_back(link.node);
      std::erase_if(next.kept_by, [&](const Symmetry* own) { return image(own) != link.node; });
      if (!next.kept_by.empty()) next.images *= prefix.kept_by.size() / next.kept_by.size();
    }
  }
  return found;
}

template <int kDegree>
void walk_prefixes(const std::vector<Prefix>& prefixes, const Graph& graph, int threads,
                   std::vector<Integer>& totals, Context& context) {
  std::vector<std::vector<Integer>> sums(threads, std::vector<Integer>(totals.size()));
  std::atomic<size_t> taken = 0;
  run_workers(context, threads, [&](int worker) {
    RouteWalker<kDegree> walker(graph, context);
    for (size_t next = taken++; next < prefixes.size(); next = taken++) {
      context.report(static_cast<double>(next) / static_cast<double>(prefixes.size()));
      walker.walk(prefixes[next], sums[worker]);
    }
  });
  for (const std::vector<Integer>& own : sums) {
    for (size_t moves = 0; moves < totals.size(); ++moves) totals[moves] += own[moves];
  }
}

}  // namespace

std::optional<Estimate> short_routes_estimate(const Graph& graph, const Context& context) {
  const int degree = most_neighbours(graph);
  const auto is_plain = [](const Node& node) { return !node.stop && !node.required; };
  if (!graph.symmetric || !Span{kMovesCounted, kMostMovesWalked}.contains(graph.steps.hi) ||
      graph.size() < kMovesCounted || degree > kMostNeighbours ||
      !std::ranges::all_of(graph.nodes, is_plain) ||
      std::ranges::any_of(graph.links, [](const Link& link) { return link.out != 1; }))
    return {};
  // Routes that may not cross themselves branch a little less than those that only may not turn back.
  const double branching = std::max(1.0, 0.9 * (degree - 1));
  const double routes = graph.count(&Node::start) * std::pow(branching, graph.most_steps() - kMovesCounted);
  const Work work =
      routes * (10.0 + degree * degree) * kScalarAddition + (100 + 16.0 * graph.size()) * kAllocation;
  const int threads = context.threads_for(work.seconds());
  const double bytes =
      graph.size() * (threads * 4.0 * (degree + 4) + 1024) + 1024.0 * kPrefixesWanted * degree;
  return Estimate{.work = work, .bytes = bytes, .threads = threads, .is_firm = false};
}

std::vector<Integer> short_routes_by_length(const Graph& graph, Context& context) {
  const Estimate estimate = short_routes_estimate(graph, context).value();
  const Lease lease = context.reserve(
      graph.size() * (estimate.threads * 4.0 * (most_neighbours(graph) + 4) + 256), "the board's graph");
  std::vector<Prefix> prefixes;
  for (int node = 0; node < graph.size(); ++node) {
    if (graph.nodes[node].start) prefixes.push_back({{node}});
  }
  const std::vector<Symmetry> group =
      prefixes.size() == 1 ? symmetries_about(graph, prefixes[0].nodes[0], context) : std::vector<Symmetry>();
  for (const Symmetry& symmetry : group) prefixes[0].kept_by.push_back(&symmetry);
  std::vector<Integer> totals(graph.most_steps() + 1);
  for (int moves = 0; moves + kMovesCounted < graph.most_steps() &&
                      prefixes.size() < (context.eager() ? 6 : kPrefixesWanted);
       ++moves) {
    for (const Prefix& prefix : prefixes)
      totals[moves] += graph.nodes[prefix.nodes.back()].end ? prefix.images : 0;
    prefixes = longer(prefixes, graph);
  }
  const int degree = most_neighbours(graph);
  (degree <= 4   ? walk_prefixes<4>
   : degree <= 6 ? walk_prefixes<6>
   : degree <= 8 ? walk_prefixes<8>
                 : walk_prefixes<0>)(prefixes, graph, estimate.threads, totals, context);
  return totals;
}

}  // namespace wc::simple
