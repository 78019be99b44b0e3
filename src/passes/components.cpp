#include "passes/components.hpp"

namespace wc::network {

Components components_of(const Network& network, Context& context) {
  constexpr StateId kPlaced = UINT32_MAX;
  struct Visit {
    StateId state;
    /// Its own place in `open`, from 1.
    StateId depth;
    size_t edge;
  };
  Components found{
      {}, {}, context.reserve(64.0 * static_cast<double>(network.states()), "ordering the states")};
  // For a state that is open, the least depth that it leads to.
  std::vector<StateId> lowest(network.states(), 0);
  std::vector<StateId> open;
  std::vector<Visit> path;
  const auto enter = [&](StateId state) {
    open.push_back(state);
    path.push_back({state, lowest[state] = static_cast<StateId>(open.size()), network.offsets[state]});
  };
  Pulse pulse(context);
  for (StateId root = 0; root < network.states(); ++root) {
    if (lowest[root] == 0) enter(root);
    for (; !path.empty(); pulse()) {
      Visit& visit = path.back();
      if (visit.edge < network.offsets[visit.state + 1]) {
        const StateId next = network.edges[visit.edge].to;
        if (lowest[next] == 0) {
          enter(next);
        } else {
          lowest[visit.state] = std::min(lowest[visit.state], lowest[next]);
          ++visit.edge;
        }
        continue;
      }
      if (lowest[visit.state] == visit.depth) {
        for (; open.size() >= visit.depth; open.pop_back())
          lowest[found.states.emplace_back(open.back())] = kPlaced;
        found.ends.push_back(static_cast<StateId>(found.states.size()));
      }
      path.pop_back();
    }
  }
  return found;
}

}  // namespace wc::network
