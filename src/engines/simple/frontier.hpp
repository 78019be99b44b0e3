// The two frontiers behind one interface, and every task in terms of their counts.
#pragma once

#include "base/share.hpp"
#include "engines/engine.hpp"
#include "engines/simple/graph.hpp"
#include "passes/selection.hpp"

namespace wc::simple {

struct Frontier {
  /// Ranked needs the moves of `four`.
  bool ranked = false;

  /// The routes of a trimmed graph.
  [[nodiscard]] Count count(const Graph& graph, const Arithmetic& arithmetic, Context& context,
                            Share share = {}) const;
  /// Number n counts the routes of n moves, up to the graph's limit.
  [[nodiscard]] std::vector<Count> counts_by_length(const Graph& graph, const Arithmetic& arithmetic,
                                                    Context& context, Share share = {}) const;
};

/// The question has only `kGraphFeatures`, and the graph is its own, trimmed.
Answer frontier_answer(const System& system, const Graph& graph, Frontier frontier, Context& context);

/// Numbers the routes in their documented order, by counting the continuations of each move.
std::shared_ptr<routes::RankedRoutes> routes_by_counting(const Graph& graph, Frontier frontier,
                                                         Context& context);
/// The same for the cycles of a symmetric graph.
std::shared_ptr<routes::RankedRoutes> cycles_by_counting(const Graph& graph, Frontier frontier,
                                                         Context& context);

}  // namespace wc::simple
