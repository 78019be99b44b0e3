// Finds the route of a given rank move by move. The routes that go on with a move are those of the board
// without the cells behind it, from the cell that it leads to: one more count, on an ever smaller board. The
// counts along the last route are kept, so a route near it in the order costs few new ones.
#include "engines/simple/frontier.hpp"

namespace wc::simple {
namespace {

class CountingRoutes : public routes::RankedRoutes {
 public:
  CountingRoutes(const Graph& graph, Frontier frontier, Context& context)
      : graph_(graph),
        frontier_(frontier),
        total_(frontier.count(graph, {}, context).integer()),
        lease_(context.reserve(graph.bytes(), "the board's graph")) {
    Fork& first = forks_.emplace_back();
    for (int node = 0; node < graph.size(); ++node) {
      if (graph.nodes[node].start) first.moves.push_back({node, 1});
    }
    first.uncounted = total_;
  }

  [[nodiscard]] const Integer& total() const override { return total_; }

  void unrank(Integer rank, Route& route, Context& context) override {
    route.clear();
    std::vector<bool> unvisited(graph_.size(), true);
    for (size_t depth = 0; !forks_[depth].may_stop || rank-- > 0; ++depth) {
      size_t move = 0;
      while (!routes::enter_or_skip(rank, count_of(depth, move, unvisited, context),
                                    forks_[depth].moves[move].out))
        ++move;
      const int node = forks_[depth].moves[move].node;
      unvisited[node] = false;
      route.push_back(graph_.nodes[node].cell);
      if (depth + 1 < forks_.size() && forks_[depth + 1].node == node) continue;
      forks_.resize(depth + 1);
      forks_.push_back(fork_at(node, forks_[depth].counts[move], unvisited));
    }
  }

 private:
  // The ways to go on from a cell of the last route, or, for the first fork, to start.
  struct Fork {
    int node = -1;
    bool may_stop = false;
    std::vector<Link> moves{};
    // Of the first few moves.
    std::vector<Integer> counts{};
    Integer uncounted{};
  };

  [[nodiscard]] Fork fork_at(int node, const Integer& routes, const std::vector<bool>& unvisited) const {
    Fork fork{node, graph_.nodes[node].end && graph_.steps.contains(std::ssize(forks_) - 1)};
    for (int other = 0; other < graph_.size(); ++other) {
      if (unvisited[other] && graph_.nodes[other].required) fork.may_stop = false;
    }
    for (const Link& link : graph_.links_of(node)) {
      if (link.out != 0 && unvisited[link.node]) fork.moves.push_back(link);
    }
    fork.uncounted = routes - int{fork.may_stop};
    return fork;
  }

  const Integer& count_of(size_t depth, size_t move, const std::vector<bool>& unvisited, Context& context) {
    Fork& fork = forks_[depth];
    if (move < fork.counts.size()) return fork.counts[move];
    const Link& link = fork.moves[move];
    Integer count = fork.uncounted / link.out;
    if (move + 1 < fork.moves.size()) {
      Graph rest = graph_;
      const auto moves = static_cast<int64_t>(depth);
      rest.steps = {rest.steps.lo - moves, rest.steps.hi - moves};
      for (int node = 0; node < rest.size(); ++node) {
        rest.nodes[node].start = node == link.node;
        rest.nodes[node].required = rest.nodes[node].required && unvisited[node];
      }
      count = frontier_.count(trimmed(rest, unvisited), {}, context, Share().piece(depth, graph_.size()))
                  .integer();
    }
    fork.uncounted -= count * link.out;
    return fork.counts.emplace_back(std::move(count));
  }

  Graph graph_;
  Frontier frontier_;
  Integer total_;
  Lease lease_;
  std::vector<Fork> forks_;
};

// A cycle is its first node, then a route through later nodes: from a neighbour of the first to a later one.
class CountingCycles : public routes::RankedRoutes {
 public:
  CountingCycles(const Graph& graph, Frontier frontier, Context& context)
      : graph_(graph),
        frontier_(frontier),
        total_(frontier.count(graph, {}, context).integer()),
        lease_(context.reserve(graph.bytes(), "the board's graph")) {}

  [[nodiscard]] const Integer& total() const override { return total_; }

  void unrank(Integer rank, Route& route, Context& context) override {
    int root = 0;
    size_t link = 0;
    for (;; rank -= counts_[link++]) {
      while (link >= graph_.first_link[root + 1]) ++root;
      if (link == counts_.size())
        counts_.push_back(frontier_.count(rest_after(root, link), {}, context, {0, 0}).integer());
      if (rank < counts_[link]) break;
    }
    if (!rest_ || link != link_) rest_.emplace(rest_after(root, link), frontier_, context);
    link_ = link;
    rest_->unrank(std::move(rank), route, context);
    route.insert(route.begin(), graph_.nodes[root].cell);
    route.push_back(graph_.nodes[root].cell);
  }

 private:
  [[nodiscard]] Graph rest_after(int root, size_t link) const {
    const int second = graph_.links[link].node;
    if (second < root) return {};
    Graph rest = graph_;
    rest.counts_cycles = false;
    rest.steps = {rest.steps.lo - 2, rest.steps.hi - 2};
    rest.nodes[root].required = false;
    rest.nodes[second].start = true;
    for (const Link& last : graph_.links_of(root)) rest.nodes[last.node].end = last.node > second;
    std::vector<bool> is_later(graph_.size(), true);
    std::fill_n(is_later.begin(), root + 1, false);
    return trimmed(rest, std::move(is_later));
  }

  Graph graph_;
  Frontier frontier_;
  Integer total_;
  Lease lease_;
  /// Of the cycles that begin along each of the first few links.
  std::vector<Integer> counts_;
  /// For the link of the last cycle.
  size_t link_ = 0;
  std::optional<CountingRoutes> rest_;
};

}  // namespace

std::shared_ptr<routes::RankedRoutes> cycles_by_counting(const Graph& graph, Frontier frontier,
                                                         Context& context) {
  return std::make_shared<CountingCycles>(graph, frontier, context);
}

std::shared_ptr<routes::RankedRoutes> routes_by_counting(const Graph& graph, Frontier frontier,
                                                         Context& context) {
  return std::make_shared<CountingRoutes>(graph, frontier, context);
}

}  // namespace wc::simple
