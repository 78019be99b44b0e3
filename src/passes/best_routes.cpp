// A route is best exactly when each of its edges is tight: it adds just the difference between the
// distances of its two states.
#include "passes/best_routes.hpp"

#include <boost/unordered/unordered_flat_map.hpp>
#include <deque>
#include <queue>

#include "passes/witness.hpp"

namespace wc::network {
namespace {

constexpr StateId kNoParent = UINT32_MAX;

struct ByLength {
  using Distance = Length;
  const Moves& moves;

  static Length at_seed(StateId /*state*/) { return {}; }
  [[nodiscard]] Length along(Edge edge) const {
    return !edge.lands ? Length{} : moves[edge.move].guarded ? Length{0, 1} : Length{1, 0};
  }
};

// A cost belongs to the state that is stood on, so it reads the same in a reversed network.
struct ByCost {
  using Distance = Int128;
  const System& system;
  const StateTable& states;
  int64_t sign;

  [[nodiscard]] Int128 at_seed(StateId id) const {
    const State state = states[id];
    if (state.flight != 0) return 0;
    const Int128 toll = system.has(kTolls) ? system.cell_rule->toll(state.memory) : 0;
    return (toll + system.board.cost(state.cell)) * sign;
  }
  [[nodiscard]] Int128 along(Edge edge) const { return at_seed(edge.to); }
};

template <class Measure>
class Distances {
 public:
  using Distance = typename Measure::Distance;

  Distances(const StateTable& states, const Network& network, Measure measure, Context& context)
      : states_(states), network_(network), measure_(measure), context_(context) {
    // A distance and a parent for each state, and room for a queue entry for each edge.
    lease_ =
        context.reserve(28.0 * network_.states() + 32.0 * network_.edges.size(), "finding the best routes");
    distance_.resize(network_.states());
    known_.resize(network_.states());
    for (const Port& seed : network_.seeds) improve(seed.state, measure_.at_seed(seed.state));
    if (const std::vector<StateId> order = fill_order(network_, context); order.size() == network_.states()) {
      for (const StateId state : order) relax_from(state, [](StateId) {});
    } else if (std::ranges::any_of(network_.edges,
                                   [&](Edge edge) { return measure_.along(edge) < Distance{}; })) {
      correct_labels();
    } else {
      settle_nearest_first();
    }
  }

  /// A cycle that shortens a path at each turn, or empty.
  [[nodiscard]] const Route& falling_cycle() const { return falling_cycle_; }

  LeastCosts finished() && {
    return {std::move(distance_), std::move(known_), std::move(falling_cycle_), std::move(lease_)};
  }

  // Cuts down the network that was measured, and drops the slots whose best is over `most`. Returns the best
  // distance of slot 0.
  std::optional<Distance> keep_tight(Network& network, std::optional<Distance> most = {}) {
    if (most) std::erase_if(network.terminals, [&](Port port) { return *most < distance_[port.state]; });
    boost::unordered_flat_map<int64_t, Distance> best;
    for (const Port& terminal : network.terminals) {
      pulse_();
      Distance& least = best.try_emplace(terminal.slot, distance_[terminal.state]).first->second;
      least = std::min(least, distance_[terminal.state]);
    }
    std::erase_if(network.terminals, [&](Port port) { return distance_[port.state] != best[port.slot]; });
    std::erase_if(network.seeds,
                  [&](Port port) { return distance_[port.state] != measure_.at_seed(port.state); });
    keep_edges(network, context_, [&](StateId from, Edge edge) {
      return distance_[from] + measure_.along(edge) == distance_[edge.to];
    });
    return best.contains(0) ? std::optional(best[0]) : std::nullopt;
  }

 private:
  bool improve(StateId state, Distance distance) {
    if (known_[state] && !(distance < distance_[state])) return false;
    known_[state] = true;
    distance_[state] = distance;
    return true;
  }

  template <class Improved>
  void relax_from(StateId state, Improved improved) {
    pulse_();
    for (const Edge& edge : network_.from(state)) {
      if (improve(edge.to, distance_[state] + measure_.along(edge))) improved(edge.to);
    }
  }

  // Dijkstra.
  void settle_nearest_first() {
    using Entry = std::pair<Distance, StateId>;
    const auto farther = [](const Entry& a, const Entry& b) { return b.first < a.first; };
    std::priority_queue<Entry, std::vector<Entry>, decltype(farther)> queue(farther);
    const auto enqueue = [&](StateId state) { queue.emplace(distance_[state], state); };
    for (const Port& seed : network_.seeds) enqueue(seed.state);
    while (!queue.empty()) {
      const auto [distance, state] = queue.top();
      queue.pop();
      if (distance == distance_[state]) relax_from(state, enqueue);
    }
  }

  // Bellman-Ford. A cycle among the parents always improves, and shows up long before the round limit.
  void correct_labels() {
    std::vector<StateId> parents(network_.states(), kNoParent);
    std::vector<bool> queued(network_.states());
    std::deque<StateId> queue;
    for (const Port& seed : network_.seeds) queue.push_back(seed.state);
    for (size_t turns = 1; !queue.empty() && falling_cycle_.empty(); ++turns) {
      const StateId state = queue.front();
      queue.pop_front();
      queued[state] = false;
      relax_from(state, [&](StateId next) {
        parents[next] = state;
        if (!queued[next]) queue.push_back(next);
        queued[next] = true;
      });
      if (turns % network_.states() == 0) falling_cycle_ = cycle_among(parents);
    }
  }

  [[nodiscard]] Route cycle_among(const std::vector<StateId>& parents) const {
    std::vector<StateId> seen_from(parents.size(), kNoParent);
    for (StateId first = 0; first < parents.size(); ++first) {
      StateId state = first;
      for (; state != kNoParent && seen_from[state] == kNoParent; state = parents[state])
        seen_from[state] = first;
      if (state == kNoParent || seen_from[state] != first) continue;
      return cycle_back_from(state, parents, states_);
    }
    return {};
  }

  const StateTable& states_;
  const Network& network_;
  Measure measure_;
  Context& context_;
  Pulse pulse_{context_};
  Lease lease_;
  std::vector<Distance> distance_;
  std::vector<bool> known_;
  Route falling_cycle_;
};

}  // namespace

LeastCosts least_costs(const System& system, const StateTable& states, const Network& network,
                       Context& context) {
  return Distances(states, network, ByCost{system, states, 1}, context).finished();
}

void keep_best_routes(const System& system, StateSpace& space, Answer& answer, Context& context) {
  const bool one_number = system.task == Task::count || system.task == Task::routes;
  const Objective& objective = *system.objective;
  if (objective.is_length()) {
    const auto length =
        Distances(space.states, space.network, ByLength{system.moves}, context).keep_tight(space.network);
    if (one_number) answer.length = length;
  } else {
    const int64_t sign = objective.sign;
    const bool richest = sign < 0;
    Distances distances(space.states, space.network, ByCost{system, space.states, sign}, context);
    if (const Route& cycle = distances.falling_cycle(); !cycle.empty()) {
      bad_input(
          "no route is the {}: each turn round a cycle through {} {} the cost; add --max-steps or --simple",
          richest ? "richest" : "cheapest", system.board.name(cycle[0]), richest ? "raises" : "lowers");
    }
    const auto best = distances.keep_tight(space.network, objective.limit);
    if (one_number && best) {
      const Int128 cost = *best * sign;
      if (cost < INT64_MIN || cost > INT64_MAX)
        bad_input("the best cost overflows 64 bits; scale the costs down");
      answer.cost = static_cast<int64_t>(cost);
    }
  }
  trim(space.network, context);
}

}  // namespace wc::network
