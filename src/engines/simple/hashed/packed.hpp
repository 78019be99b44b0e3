// The hashed frontier for the usual case: moves that go both ways, one of each, and one count for all
// lengths.
#pragma once

#include "base/share.hpp"
#include "engines/engine.hpp"
#include "engines/simple/hashed/order.hpp"

namespace wc::simple {

bool can_pack(const Graph& graph);

/// The routes of one move or more, whatever the limit on steps: modulo M, or else exactly.
Integer packed_count(const Graph& graph, const Order& order, const Arithmetic& arithmetic, Context& context,
                     Share share);

/// The share of the order that a term of a series will probably have to take, if the term before it began
/// alike.
double share_left_to_take(const Order& order, const Context& context);

}  // namespace wc::simple
