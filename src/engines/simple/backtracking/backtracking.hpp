// Walks every route, one by one. It needs no memory to speak of, and wins when routes are short or moves are
// many.
#pragma once

#include "engines/engine.hpp"
#include "engines/simple/graph.hpp"

namespace wc::simple {

/// Nothing unless `short_routes_by_length` takes the graph.
std::optional<Estimate> short_routes_estimate(const Graph& graph, const Context& context);
/// Number n counts the routes of n moves, up to the graph's limit.
std::vector<Integer> short_routes_by_length(const Graph& graph, Context& context);

Estimate walked_cycles_estimate(const System& system, const Graph& graph);
/// Any task, for a graph that counts cycles.
Answer walked_cycles(const System& system, const Graph& graph, Context& context);

}  // namespace wc::simple
