// Every task, as passes over a network of states.
#pragma once

#include "model/answer.hpp"
#include "passes/network.hpp"

namespace wc::network {

/// Whether each state adds its count to those that it leads to, or a search sums those that lead to it.
enum class Traversal { push, pull };

/// Cuts the network down to the routes that count, and puts their best length or cost into `answer`.
/// For departures it is reversed too.
void keep_counted_routes(const System& system, StateSpace& space, Answer& answer, Context& context);

/// The network holds only routes that count. Its edges and seeds are in the order of routes.
void answer_from_counted(const System& system, StateSpace space, Answer& answer, Context& context,
                         Traversal traversal = Traversal::push);

/// The two in turn.
Answer answer_from(const System& system, StateSpace space, Context& context,
                   Traversal traversal = Traversal::push);

}  // namespace wc::network
