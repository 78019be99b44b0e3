// A guess at the search's states. Its constants are fitted to `four`, `king`, `knight` and one-way moves.
#include <algorithm>
#include <array>
#include <cmath>

#include "engines/simple/search/search.hpp"

namespace wc::simple {
namespace {

constexpr double kMostStateBits = 500;

// For each node, on average.
struct Cycling {
  double arcs = 0;
  double two_way_arcs = 0;
};

// The moves that can lie on a cycle: if none goes back along some axis, those that do not go along it.
Cycling arcs_on_cycles(const System& system, const Graph& graph) {
  std::array<bool, 3> is_one_way{};
  for (int axis = 0; axis < 3; ++axis) {
    for (const int sign : {1, -1}) {
      is_one_way[axis] |= std::ranges::all_of(
          system.moves, [&](const Move& move) { return sign * coordinate(move.step, axis) >= 0; });
    }
  }
  Cycling cycling;
  for (int node = 0; node < graph.size(); ++node) {
    for (const Link& link : graph.links_of(node)) {
      const Cell step = graph.nodes[link.node].cell - graph.nodes[node].cell;
      const auto leaves = [&](int axis) { return is_one_way[axis] && coordinate(step, axis) != 0; };
      if (link.out == 0 || leaves(0) || leaves(1) || leaves(2)) continue;
      cycling.arcs += 1.0 / graph.size();
      if (link.in != 0) cycling.two_way_arcs += 1.0 / graph.size();
    }
  }
  return cycling;
}

}  // namespace

// The states at a node grow with the independent cycles of the graph, and with the moves that a route
// through the node has to spare.
double guess_states(const System& system, const Graph& graph) {
  const double nodes = graph.size();
  const auto [arcs, two_way] = arcs_on_cycles(system, graph);
  const auto cycles = [&](double links_each) { return std::max(0.0, (links_each - 1) * nodes + 1); };
  const double by_cycles = std::max(0.45 * cycles(two_way / 2), 0.16 * cycles(arcs - two_way / 2));
  const double most_bits = std::min({by_cycles, 0.8 * nodes, kMostStateBits});
  if (system.covers_board) return nodes * std::exp2(most_bits);
  const double bits_for_a_move =
      (graph.planar ? 0.62 : 0.68) * std::log2(std::max(1.0, arcs - int{two_way > arcs / 2}));
  const std::vector<int> behind = distances(graph, &Node::start);
  const std::vector<int> ahead = distances(graph, &Node::end);
  const double limit = deepens(system) ? fewest_moves(graph) : std::min<double>(graph.steps.hi, nodes);
  double states = 0;
  for (int node = 0; node < graph.size(); ++node) {
    const double spare_moves = std::max(0.0, limit - behind[node] - ahead[node]);
    states += std::exp2(std::min(most_bits, bits_for_a_move * spare_moves));
  }
  return states;
}

Estimate search_estimate(const System& system, const Graph& graph) {
  constexpr double kBytesOfAState = 200;
  // Listing under rules with dead ends may find its routes soon. It is preferred to a count of this long.
  constexpr double kSecondsOfHope = 20;
  // A few milliseconds, and a look at the whole graph for each move of two tours.
  const int64_t work_of_a_trial =
      (1 << 18) + (system.covers_board ? int64_t{8} * graph.size() * graph.size() : 0);
  constexpr int kMostNodesInATrial = 1 << 12;
  const double nodes = graph.size();
  // A state is met a few times, and each time a flood makes its key.
  const Work each =
      32 * kProbe + (graph.steps.hi < graph.size() ? 0.0 : graph.links.size()) * kScalarAddition;
  double preferred_beyond = INFINITY;
  double states = guess_states(system, graph);
  if (lists_lazily(system)) {
    // Without such rules, each stand that the flood allows leads to a route.
    const bool has_dead_ends =
        (system.lengths && !system.allows_fewer_steps()) || graph.count(&Node::required) > 0;
    // Under other rules it has no rival.
    const bool is_quick = !has_dead_ends || (system.only(kGraphFeatures) && nodes <= kMostNodesInATrial &&
                                             lists_within(system, graph, work_of_a_trial));
    if (is_quick) states = std::min(states, nodes);
    preferred_beyond = kSecondsOfHope;
  }
  // There are no more states than partial routes.
  const double route_bits = nodes * std::log2(1 + graph.links.size() / std::max(1.0, nodes));
  const double most_states = nodes * nodes * std::exp2(std::min(kMostStateBits, route_bits));
  return {.work = 300 * kAllocation + states * each,
          .bytes = std::max(most_states, states) * (kBytesOfAState + nodes),
          .least_bytes = states * kBytesOfAState,
          .is_firm = false,
          .preferred_beyond = preferred_beyond};
}

}  // namespace wc::simple
