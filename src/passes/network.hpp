// The states of a system and the moves between them. A route is a path from a seed to a terminal.
// A ray is a chain of in-flight states, so it costs O(1) a cell.
#pragma once

#include <span>
#include <vector>

#include "system/state_table.hpp"

namespace wc::network {

struct Edge {
  StateId to = 0;
  /// The place in the move set.
  uint32_t move : 31 = 0;
  /// False if the ray flies on over the next cell. A whole move has one edge that lands.
  bool lands : 1 = true;

  [[nodiscard]] uint64_t ways(const Moves& moves) const { return lands ? moves[move].ways : 1; }
};

/// A state where routes begin or stop, and the number of the answer that they belong to.
struct Port {
  StateId state = 0;
  int64_t slot = 0;
  /// With a statistic: the start's gain, or the end value.
  expr::Label value = 0;
};

struct Network {
  /// The edges from state s are edges[offsets[s]] up to edges[offsets[s + 1]]. As explored, they and the
  /// seeds are in the order of routes.
  std::vector<size_t> offsets{0};
  std::vector<Edge> edges;
  /// One for each edge if the system has measures, which also leaves no state in flight; else empty.
  std::vector<MoveLabels> labels;
  std::vector<Port> seeds;
  std::vector<Port> terminals;
  Lease lease;

  [[nodiscard]] size_t states() const { return offsets.size() - 1; }
  [[nodiscard]] std::span<const Edge> from(StateId state) const {
    return {edges.data() + offsets[state], edges.data() + offsets[state + 1]};
  }
  [[nodiscard]] double bytes() const;
};

struct StateSpace {
  StateTable states;
  Network network;
  Lease lease;
};

/// Every state that a start leads to.
StateSpace explore(const StateMachine& machine, Context& context);

/// The same routes, walked from the terminals to the seeds.
Network reversed(const Network& network, Context& context);

/// Drops edges, keeping the order of the rest.
template <class Keep>
void keep_edges(Network& network, Context& context, Keep keep) {
  Pulse pulse(context);
  size_t kept = 0;
  for (size_t state = 0, edge = 0; state < network.states(); ++state) {
    pulse();
    for (; edge < network.offsets[state + 1]; ++edge) {
      if (!keep(static_cast<StateId>(state), network.edges[edge])) continue;
      if (!network.labels.empty()) network.labels[kept] = network.labels[edge];
      network.edges[kept++] = network.edges[edge];
    }
    network.offsets[state + 1] = kept;
  }
  network.edges.resize(kept);
  network.labels.resize(std::min(kept, network.labels.size()));
}

/// Drops the edges and the ports that lie on no route. The states keep their numbers.
void trim(Network& network, Context& context);

/// Every state, each after those that lead to it, but for the states that a cycle leads to.
std::vector<StateId> fill_order(const Network& network, Context& context);

}  // namespace wc::network
