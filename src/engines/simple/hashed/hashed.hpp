// Counts simple routes on any graph by a frontier whose states are hashed.
#pragma once

#include <functional>

#include "base/share.hpp"
#include "engines/engine.hpp"
#include "engines/simple/hashed/order.hpp"

namespace wc::simple {

/// `bytes` is a loose bound, and `least_bytes` a guess at the peak, on which the advice rests. With
/// `keeps_layers`, they are those of `hashed_routes`.
Estimate hashed_estimate(const Graph& graph, const Order& order, const Arithmetic& arithmetic, bool by_length,
                         bool keeps_layers, const Context& context);

/// The routes of one move or more. With `by_length`, number n counts those of n moves, up to the graph's
/// limit; without, the limit is ignored and there is one number. It charges its own memory.
std::vector<Count> hashed_counts(const Graph& graph, const Order& order, const Arithmetic& arithmetic,
                                 bool by_length, Context& context, Share share = {});

/// Every route with a number of its own, in no particular order. That is all that sampling needs.
struct NumberedRoutes {
  Integer total;
  std::function<Route(Integer number)> route;
};

/// Keeps the frontier's states for every node, and walks back through them.
NumberedRoutes hashed_routes(const Graph& graph, const Order& order, Context& context);

}  // namespace wc::simple
