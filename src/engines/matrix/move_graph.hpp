// The standing states that lie on a route, and the whole moves between them, as a plain graph.
#pragma once

#include "passes/network.hpp"

namespace wc::matrix {

struct MoveGraph {
  struct Edge {
    int32_t from;
    int32_t to;
    uint64_t ways;
  };

  /// Of each node.
  std::vector<Cell> cells;
  std::vector<Edge> edges;
  /// For departures, the graph is reversed.
  std::vector<int32_t> starts;
  std::vector<network::Port> ends;
  Lease lease;
};

/// The system has lengths, which the states do not count. If it allows one length only, the ends that no walk
/// can reach in that many moves, for their remainder, are left out.
MoveGraph graph_of(const System& system, Context& context);

/// At least how many bits some counts gain in a step. It is 0 if they grow no faster than a polynomial.
double least_growth(const MoveGraph& graph, Context& context);

}  // namespace wc::matrix
