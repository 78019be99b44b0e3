// In a trimmed network every edge leads on to a route, so listing never meets a dead end. To find a route by
// rank, one backward pass counts the routes on from each state; the walk then skips whole subtrees.
#include "passes/network_routes.hpp"

#include <utility>

#include "passes/path_counts.hpp"
#include "passes/selection.hpp"

namespace wc::network {
namespace {

constexpr StateId kNoState = UINT32_MAX;

// The network, and what a walk asks of its states.
struct Paths {
  Paths(StateSpace of, Moves by)
      : space(std::move(of)), moves(std::move(by)), is_terminal(space.states.size()) {
    for (const Port& terminal : space.network.terminals) is_terminal[terminal.state] = true;
  }

  void add_cell(StateId id, Route& route) const {
    if (const State state = space.states[id]; state.flight == 0) route.push_back(state.cell);
  }

  void add_name(Edge edge, std::string& names) const {
    if (edge.lands) names += moves[edge.move].name;
  }

  StateSpace space;
  Moves moves;
  std::vector<bool> is_terminal;
};

class NetworkListing : public RouteSource {
 public:
  explicit NetworkListing(Paths paths) : paths_(std::move(paths)) {}

  bool next(Route& route, Context& context) override {
    Pulse pulse(context);
    for (size_t descents = 0; descents <= paths_.space.network.states(); ++descents) {
      pulse();
      const StateId state = next_state();
      if (state == kNoState) return false;
      if (path_.size() == path_.capacity()) {
        context.resize(lease_, 3.0 * kBytesPerStep * static_cast<double>(path_.size()), "one route");
      }
      paths_.add_cell(state, cells_);
      path_.push_back({state, cells_.size()});
      if (!paths_.is_terminal[state]) continue;
      route = cells_;
      return true;
    }
    bad_input(
        "there are infinitely many routes, and none comes next: one more turn round a cycle always gives an "
        "earlier one; add --shortest, --steps T, --max-steps T or --simple");
  }

  [[nodiscard]] std::string letters() const override {
    std::string names;
    for (size_t i = 0; i + 1 < path_.size(); ++i)
      paths_.add_name(paths_.space.network.from(path_[i].state)[path_[i].edges_taken - 1], names);
    return names;
  }

 private:
  struct Step {
    StateId state = 0;
    /// The length of the route up to here.
    size_t cells = 0;
    size_t edges_taken = 0;
    uint64_t copies_left = 0;
  };
  static constexpr double kBytesPerStep = sizeof(Step) + 2 * sizeof(Cell);

  // Backs up to the last state that has a move left, and takes it.
  StateId next_state() {
    for (; !path_.empty(); path_.pop_back()) {
      Step& last = path_.back();
      const auto edges = paths_.space.network.from(last.state);
      if (last.copies_left == 0 && last.edges_taken == edges.size()) continue;
      if (last.copies_left == 0) last.copies_left = edges[last.edges_taken++].ways(paths_.moves);
      --last.copies_left;
      cells_.resize(last.cells);
      return edges[last.edges_taken - 1].to;
    }
    cells_.clear();
    const auto& seeds = paths_.space.network.seeds;
    return next_seed_ < seeds.size() ? seeds[next_seed_++].state : kNoState;
  }

  Paths paths_;
  size_t next_seed_ = 0;
  std::vector<Step> path_;
  Route cells_;
  Lease lease_;
};

class NetworkRanking : public routes::RankedRoutes {
 public:
  NetworkRanking(Paths paths, Context& context)
      : paths_(std::move(paths)),
        onward_(push_counts(reversed(paths_.space.network, context), paths_.moves, ExactRing{}, true, context)
                    .finished()) {
    const auto& seeds = paths_.space.network.seeds;
    Integer all;
    for (const Port& seed : seeds) all += onward_.values[seed.state];
    const double bytes_each = sizeof(Integer) + ExactRing::heap_bytes(all);
    lease_ = context.reserve(static_cast<double>(seeds.size()) * bytes_each, "the counts");
    before_seed_.reserve(seeds.size() + 1);
    before_seed_.emplace_back(0);
    for (const Port& seed : seeds) {
      before_seed_.emplace_back(before_seed_.back() + onward_.values[seed.state]);
    }
  }

  [[nodiscard]] const Integer& total() const override { return before_seed_.back(); }

  void unrank(Integer rank, Route& route, Context& context) override {
    const size_t seed = std::ranges::upper_bound(before_seed_, rank) - before_seed_.begin() - 1;
    rank -= before_seed_[seed];
    route.clear();
    names_.clear();
    Pulse pulse(context);
    for (StateId state = paths_.space.network.seeds[seed].state;;) {
      pulse();
      paths_.add_cell(state, route);
      if (paths_.is_terminal[state] && --rank < 0) return;
      const Edge edge = follow_edge(state, rank);
      paths_.add_name(edge, names_);
      state = edge.to;
    }
  }
  [[nodiscard]] std::string letters() const override { return names_; }

 private:
  Edge follow_edge(StateId state, Integer& rank) const {
    const auto holds_rank = [&](Edge edge) {
      return routes::enter_or_skip(rank, onward_.values[edge.to], edge.ways(paths_.moves));
    };
    return *std::ranges::find_if(paths_.space.network.from(state), holds_rank);
  }

  Paths paths_;
  FinishedCounts<Integer> onward_;
  /// Running sums, so that a start is found by bisection.
  std::vector<Integer> before_seed_;
  std::string names_;
  Lease lease_;
};

}  // namespace

std::shared_ptr<RouteSource> routes_in(StateSpace space, const System& system, bool infinite,
                                       Context& context, std::string_view noun) {
  const Selection& selection = system.selection;
  Paths paths(std::move(space), system.moves);
  if (!routes::needs_ranks(selection))
    return routes::first_of(std::make_shared<NetworkListing>(std::move(paths)), selection);
  if (infinite) {
    bad_input("{}: there are infinitely many routes, so {}; add {}--steps T, --max-steps T or --simple",
              selection.nth ? "--nth" : "--sample",
              selection.nth ? "they cannot all be numbered in order" : "no draw is uniform",
              !system.has(kBestCost) ? "--shortest, " : "");
  }
  return routes::select(std::make_shared<NetworkRanking>(std::move(paths), context), selection, noun);
}

}  // namespace wc::network
