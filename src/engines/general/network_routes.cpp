// In a trimmed network every edge leads on to a route, so listing never meets a dead end. To find a route by
// rank, one backward pass counts the routes on from each state; the walk then skips whole subtrees.
#include "engines/general/network_routes.hpp"

#include <utility>

#include "engines/general/passes.hpp"
#include "engines/routes/selection.hpp"

namespace wc::general {
namespace {

constexpr StateId kNoState = UINT32_MAX;

// The network seen as whole moves between standing states.
class Hops {
 public:
  /// A place in the list of the moves from one state.
  struct Cursor {
    StateId from = 0;
    uint32_t next_edge = 0;
    /// The state over a ray's next cell.
    StateId flight = kNoState;
    StateId to = kNoState;
    uint64_t ways = 0;
  };

  Hops(StateSpace space, Moves moves)
      : space_(std::move(space)), moves_(std::move(moves)), is_terminal_(space_.states.size()) {
    for (const Port& terminal : network().terminals) is_terminal_[terminal.state] = true;
  }

  [[nodiscard]] const Network& network() const { return space_.network; }
  [[nodiscard]] const Moves& moves() const { return moves_; }
  [[nodiscard]] bool is_terminal(StateId state) const { return is_terminal_[state]; }
  [[nodiscard]] Cell cell(StateId state) const { return space_.states[state].cell; }

  /// Sets `to` and `ways` to the next move's. False after the last.
  bool advance(Cursor& cursor) const {
    if (cursor.flight == kNoState) {
      const auto edges = network().from(cursor.from);
      if (cursor.next_edge == edges.size()) return false;
      const Edge edge = edges[cursor.next_edge++];
      cursor.ways = edge.ways(moves_);
      (moves_[edge.move].ray ? cursor.flight : cursor.to) = edge.to;
      if (cursor.flight == kNoState) return true;
    }
    for (cursor.to = kNoState; cursor.to == kNoState;) {
      for (const Edge& edge : network().from(std::exchange(cursor.flight, kNoState))) {
        (space_.states[edge.to].flight == 0 ? cursor.to : cursor.flight) = edge.to;
      }
    }
    return true;
  }

 private:
  StateSpace space_;
  Moves moves_;
  std::vector<bool> is_terminal_;
};

class NetworkListing : public RouteSource {
 public:
  explicit NetworkListing(Hops hops) : hops_(std::move(hops)) {}

  bool next(Route& route, Context& context) override {
    Pulse pulse(context);
    for (size_t descents = 0; descents <= hops_.network().states(); ++descents) {
      pulse();
      const StateId state = next_state();
      if (state == kNoState) return false;
      if (path_.size() == path_.capacity()) {
        context.resize(lease_, 3.0 * kBytesPerStep * static_cast<double>(path_.size()), "one route");
      }
      path_.push_back({.cursor = {.from = state}});
      cells_.push_back(hops_.cell(state));
      if (!hops_.is_terminal(state)) continue;
      route = cells_;
      return true;
    }
    bad_input(
        "there are infinitely many routes, and none comes next: one more turn round a cycle always gives an "
        "earlier one; add --shortest, --steps T, --max-steps T or --simple");
  }

 private:
  struct Step {
    Hops::Cursor cursor;
    uint64_t copies_left = 0;
  };
  static constexpr double kBytesPerStep = sizeof(Step) + 2 * sizeof(Cell);

  // Backs up to the last state that has a move left, and takes it.
  StateId next_state() {
    for (; !path_.empty(); path_.pop_back(), cells_.pop_back()) {
      Step& last = path_.back();
      if (last.copies_left == 0 && hops_.advance(last.cursor)) last.copies_left = last.cursor.ways;
      if (last.copies_left == 0) continue;
      --last.copies_left;
      return last.cursor.to;
    }
    const auto& seeds = hops_.network().seeds;
    return next_seed_ < seeds.size() ? seeds[next_seed_++].state : kNoState;
  }

  Hops hops_;
  size_t next_seed_ = 0;
  std::vector<Step> path_;
  Route cells_;
  Lease lease_;
};

class NetworkRanking : public routes::RankedRoutes {
 public:
  NetworkRanking(Hops hops, Context& context)
      : hops_(std::move(hops)),
        onward_(push_counts(reversed(hops_.network(), context), hops_.moves(), ExactRing{}, true, context)
                    .finished()) {
    const auto& seeds = hops_.network().seeds;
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
    Pulse pulse(context);
    for (StateId state = hops_.network().seeds[seed].state;;) {
      pulse();
      route.push_back(hops_.cell(state));
      if (hops_.is_terminal(state) && --rank < 0) return;
      state = take_move(state, rank, pulse);
    }
  }

 private:
  // A ray that the rank lies beyond is skipped whole, so only the cells that the route passes over are
  // visited.
  StateId take_move(StateId state, Integer& rank, Pulse& pulse) const {
    const auto edges = hops_.network().from(state);
    for (Hops::Cursor cursor{.from = state};;) {
      pulse();
      if (cursor.flight == kNoState && hops_.moves()[edges[cursor.next_edge].move].ray) {
        const Edge ray = edges[cursor.next_edge];
        if (const Integer all = onward_.values[ray.to] * ray.ways(hops_.moves()); rank >= all) {
          rank -= all;
          ++cursor.next_edge;
          continue;
        }
      }
      hops_.advance(cursor);
      if (routes::enter_or_skip(rank, onward_.values[cursor.to], cursor.ways)) return cursor.to;
    }
  }

  Hops hops_;
  FinishedCounts<Integer> onward_;
  /// Running sums, so that a start is found by bisection.
  std::vector<Integer> before_seed_;
  Lease lease_;
};

}  // namespace

std::shared_ptr<RouteSource> routes_in(StateSpace space, const Question& question, bool infinite,
                                       Context& context, std::string_view noun) {
  const Selection& selection = question.selection;
  Hops hops(std::move(space), question.moves);
  if (!routes::needs_ranks(selection))
    return routes::first_of(std::make_shared<NetworkListing>(std::move(hops)), selection);
  if (infinite) {
    bad_input("{}: there are infinitely many routes, so {}; add {}--steps T, --max-steps T or --simple",
              selection.nth ? "--nth" : "--sample",
              selection.nth ? "they cannot all be numbered in order" : "no draw is uniform",
              question.rules.only(~(kCheapest | kRichest)) ? "--shortest, " : "");
  }
  return routes::select(std::make_shared<NetworkRanking>(std::move(hops), context), selection, noun);
}

}  // namespace wc::general
