#pragma once

#include "engines/simple/graph.hpp"

namespace wc::simple {

/// The image of each node.
using Symmetry = std::vector<int>;

/// The turns and mirror images about a node that keep the graph and its ends as they are. They form a group,
/// and include the identity.
std::vector<Symmetry> symmetries_about(const Graph& graph, int centre, Context& context);

}  // namespace wc::simple
