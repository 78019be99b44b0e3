#include "passes/witness.hpp"

namespace wc::network {
namespace {

constexpr StateId kNone = UINT32_MAX;

// Each state that cannot be filled has a feeder that cannot be either, so following feeders must loop.
StateId state_on_cycle(const Network& network, Context& context) {
  std::vector<bool> filled(network.states());
  for (const StateId state : fill_order(network, context)) filled[state] = true;
  std::vector<StateId> feeder(network.states(), kNone);
  StateId state = kNone;
  Pulse pulse(context);
  for (auto from = static_cast<StateId>(network.states()); from-- > 0;) {
    pulse();
    if (filled[from]) continue;
    state = from;
    for (const Edge& edge : network.from(from)) feeder[edge.to] = from;
  }
  for (std::vector<bool> seen(network.states()); state != kNone && !seen[state]; state = feeder[state]) {
    seen[state] = true;
  }
  return state;
}

}  // namespace

Route witness_cycle(const StateSpace& space, Context& context) {
  const Network& network = space.network;
  const StateId first = state_on_cycle(network, context);
  if (first == kNone) return {};
  std::vector<StateId> parent(network.states(), kNone);
  std::vector<StateId> queue{first};
  Pulse pulse(context);
  for (size_t next = 0; parent[first] == kNone; ++next) {
    pulse();
    for (const Edge& edge : network.from(queue[next])) {
      if (parent[edge.to] != kNone) continue;
      parent[edge.to] = queue[next];
      queue.push_back(edge.to);
    }
  }
  return cycle_back_from(first, parent, space.states);
}

Route cycle_back_from(StateId first, const std::vector<StateId>& parents, const StateTable& states) {
  Route cycle;
  StateId id = first;
  do {
    if (const State state = states[id]; state.flight == 0) cycle.push_back(state.cell);
    id = parents[id];
  } while (id != first);
  cycle.push_back(cycle.front());
  std::ranges::reverse(cycle);
  return cycle;
}

}  // namespace wc::network
