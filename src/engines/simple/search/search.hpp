// Simple routes under any rules, by a depth-first search that prunes and remembers.
#pragma once

#include "engines/engine.hpp"
#include "engines/simple/graph.hpp"

namespace wc::simple {

/// How many states a count may take. It knows only the rules that the graph expresses.
double guess_states(const System& system, const Graph& graph);
/// A guess, with a loose bound as `bytes`. The graph is the question's, trimmed.
Estimate search_estimate(const System& system, const Graph& graph);
Answer search_answer(const System& system, Graph graph, Context& context);

/// Whether only the fewest moves matter, so that a rising limit on them loses nothing.
bool deepens(const System& system);

/// Whether `listing` serves the question: it asks for routes in order, and no rule compares routes.
bool lists_lazily(const System& system);
std::shared_ptr<RouteSource> listing(const System& system, Graph graph, Context& context);
/// Whether the listing finds the routes that are asked for, or its end, within so many steps of its floods.
bool lists_within(const System& system, const Graph& graph, int64_t work);

}  // namespace wc::simple
