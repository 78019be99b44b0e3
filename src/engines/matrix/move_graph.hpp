// The cells that lie on a route, and the moves between them, as a plain graph.
#pragma once

#include "system/flat_board.hpp"

namespace wc::recurrence {

struct MoveGraph {
  struct Edge {
    int32_t from;
    int32_t to;
    uint64_t ways;
  };

  /// The position of each node on the tape, rising.
  std::vector<int64_t> positions;
  std::vector<Edge> edges;
  std::vector<int32_t> starts;
  std::vector<int32_t> ends;
  Lease lease;
};

/// The tape has period 1. With `exact_length`, ends that no walk of that length can reach, for its
/// remainder, are left out.
MoveGraph graph_of(const steps::Walks& walks, const steps::Tape& tape, bool exact_length, Context& context);

/// At least how many bits some counts gain in a step. It is 0 if they grow no faster than a polynomial.
double least_growth(const MoveGraph& graph, Context& context);

}  // namespace wc::recurrence
