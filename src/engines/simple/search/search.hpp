// Simple routes under any rules, by a depth-first search that prunes and remembers.
#pragma once

#include "engines/engine.hpp"
#include "engines/simple/graph.hpp"

namespace wc::simple {

/// A guess, with a loose bound as `bytes`. The graph is the question's, trimmed.
Estimate search_estimate(const Question& question, const Graph& graph);
Answer search_answer(const Question& question, Graph graph, Context& context);

/// Whether `listing` serves the question: it asks for routes in order, and no rule compares routes.
bool lists_lazily(const Question& question);
std::shared_ptr<RouteSource> listing(const Question& question, Graph graph, Context& context);

}  // namespace wc::simple
