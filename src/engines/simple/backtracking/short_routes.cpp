// Two things spare most of the walking. Of routes that are images of each other, only one is walked. And the
// last few moves are counted from a table of endings.
#include <algorithm>
#include <cmath>

#include "base/workers.hpp"
#include "engines/simple/backtracking/backtracking.hpp"
#include "engines/simple/backtracking/endings.hpp"
#include "engines/simple/backtracking/symmetry.hpp"

namespace wc::simple {
namespace {

constexpr int kMostMovesWalked = 200;
constexpr double kMostEndings = 1 << 13;
// Past this, a thread forgets its tables.
constexpr double kMostBytesOfEndings = 64e6;
constexpr size_t kPrefixesWanted = 512;

struct Prefix {
  std::vector<int> nodes;
  /// How many routes it stands for, and the symmetries that keep it.
  uint64_t images = 1;
  std::vector<const Symmetry*> kept_by{};
};

struct Division {
  /// Of a route's last moves, those that are counted from a table.
  int moves_counted = 0;
  Work work;
};

double mean_degree(const Graph& graph) {
  return static_cast<double>(graph.links.size()) / std::max(1, graph.size());
}

// Longer endings spare more walking, but each node's table takes longer to make and to read.
Division best_division(const Graph& graph, const Context& context) {
  // Routes that may not cross themselves branch a little less than those that only may not turn back.
  const double branching = std::max(1.0, 0.9 * (mean_degree(graph) - 1));
  const int moves = graph.most_steps();
  const double starts = graph.count(&Node::start);
  Division best{0, starts * std::pow(branching, moves) * 30 * kScalarAddition};
  for (int counted = 1; counted <= std::min(moves, 16) && std::pow(branching, counted) <= kMostEndings;
       ++counted) {
    const double endings = 3 * std::pow(branching, counted);
    const double walked = starts * std::pow(branching, moves - counted);
    const double tables = std::min<double>(walked, graph.size());
    const double nearby = std::min<double>(mean_degree(graph) * counted * counted / 2, graph.size());
    // Tables that were forgotten would have to be made again.
    if (counted > 2 && tables * nearby * (16 + endings / 8) > kMostBytesOfEndings && walked > 8 * tables)
      break;
    const Work work = tables * (20 * kAllocation + endings * counted * 8 * kScalarAddition) +
                      walked * (40 + 2 * nearby + endings / 8) * kScalarAddition;
    if (work.seconds() < best.work.seconds() || (context.eager() && counted <= 2)) best = {counted, work};
  }
  return best;
}

class RouteWalker {
 public:
  RouteWalker(const Graph& graph, int moves_counted, Context& context)
      : graph_(graph),
        moves_counted_(moves_counted),
        context_(context),
        lease_(context.reserve(32.0 * graph.size(), "the board's graph")),
        to_end_(distances(graph, &Node::end)),
        visited_(graph.size(), 0),
        none_visited_(visited_),
        endings_(graph.size()),
        counts_(graph.most_steps() + 1) {}

  /// Adds the routes that begin with the prefix.
  void walk(const Prefix& prefix, std::vector<Integer>& totals) {
    std::ranges::fill(counts_, 0);
    for (const int node : prefix.nodes) visited_[node] = 1;
    extend(prefix.nodes.back(), static_cast<int>(prefix.nodes.size()) - 1);
    for (const int node : prefix.nodes) visited_[node] = 0;
    for (size_t moves = 0; moves < counts_.size(); ++moves)
      totals[moves] += Integer(counts_[moves]) * prefix.images;
  }

 private:
  Endings& endings_from(int node) {
    if (endings_[node]) return *endings_[node];
    if (endings_lease_.bytes() > kMostBytesOfEndings || !context_.fits(kMostBytesOfEndings / 8)) {
      for (const int known : std::exchange(tabulated_, {})) endings_[known].reset();
      endings_lease_ = Lease();
    }
    endings_[node] = std::make_unique<Endings>(graph_, node, moves_counted_, none_visited_);
    tabulated_.push_back(node);
    context_.resize(endings_lease_, endings_lease_.bytes() + endings_[node]->bytes(),
                    "the endings of routes");
    context_.poll();
    return *endings_[node];
  }

  void extend(int node, int moves) {  // NOLINT(misc-no-recursion): at most kMostMovesWalked deep.
    pulse_(8);
    counts_[moves] += uint64_t{to_end_[node] == 0};
    const int left = graph_.most_steps() - moves;
    if (left == 0) return;
    if (left == moves_counted_) return endings_from(node).count_free(visited_, &counts_[moves]);
    for (const Link& link : graph_.links_of(node)) {
      if (visited_[link.node] != 0 || to_end_[link.node] >= left) continue;
      visited_[link.node] = 1;
      extend(link.node, moves + 1);
      visited_[link.node] = 0;
    }
  }

  const Graph& graph_;
  int moves_counted_;
  Context& context_;
  Pulse pulse_{context_};
  Lease lease_;
  Lease endings_lease_;
  std::vector<int> to_end_;
  std::vector<uint8_t> visited_;
  std::vector<uint8_t> none_visited_;
  std::vector<std::unique_ptr<Endings>> endings_;
  std::vector<int> tabulated_;
  std::vector<uint64_t> counts_;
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

void walk_prefixes(const std::vector<Prefix>& prefixes, const Graph& graph, const Division& division,
                   std::vector<Integer>& totals, Context& context) {
  const int threads = context.threads_for(division.work.seconds());
  std::vector<std::vector<Integer>> sums(threads, std::vector<Integer>(totals.size()));
  std::atomic<size_t> taken = 0;
  run_workers(context, threads, [&](int worker) {
    RouteWalker walker(graph, division.moves_counted, context);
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
  const auto is_plain = [](const Node& node) { return !node.stop && !node.required; };
  if (graph.steps.hi > kMostMovesWalked || !std::ranges::all_of(graph.nodes, is_plain) ||
      std::ranges::any_of(graph.links, [](const Link& link) { return link.out != 1; }))
    return {};
  const Work work = best_division(graph, context).work + (100 + 4.0 * graph.size()) * kAllocation;
  const int threads = context.threads_for(work.seconds());
  const double bytes = 1024.0 * (graph.size() + kPrefixesWanted * mean_degree(graph)) +
                       threads * (32.0 * graph.size() + 2 * kMostBytesOfEndings);
  return Estimate{.work = work, .bytes = bytes, .threads = threads, .is_firm = false};
}

std::vector<Integer> short_routes_by_length(const Graph& graph, Context& context) {
  const Division division = best_division(graph, context);
  const Lease lease = context.reserve(256.0 * graph.size(), "the board's graph");
  std::vector<Prefix> prefixes;
  for (int node = 0; node < graph.size(); ++node) {
    if (graph.nodes[node].start) prefixes.push_back({{node}});
  }
  const std::vector<Symmetry> group =
      prefixes.size() == 1 ? symmetries_about(graph, prefixes[0].nodes[0], context) : std::vector<Symmetry>();
  for (const Symmetry& symmetry : group) prefixes[0].kept_by.push_back(&symmetry);
  std::vector<Integer> totals(graph.most_steps() + 1);
  for (int moves = 0; moves + division.moves_counted < graph.most_steps() &&
                      prefixes.size() < (context.eager() ? 6 : kPrefixesWanted);
       ++moves) {
    for (const Prefix& prefix : prefixes)
      totals[moves] += graph.nodes[prefix.nodes.back()].end ? prefix.images : 0;
    prefixes = longer(prefixes, graph);
  }
  walk_prefixes(prefixes, graph, division, totals, context);
  return totals;
}

}  // namespace wc::simple
