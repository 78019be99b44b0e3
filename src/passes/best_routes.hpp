// Cuts a network down to the routes that are best by the system's objective.
#pragma once

#include "passes/network.hpp"

namespace wc::network {

/// Keeps the routes that are best among those of their terminal's slot. The network is trimmed before and
/// after. If it has a route and the answer is one number, the best length or cost goes into `answer`.
void keep_best_routes(const System& system, StateSpace& space, Answer& answer, Context& context);

/// The least cost of a path from a seed to each state, both included.
struct LeastCosts {
  std::vector<Int128> costs;
  /// Whether there is a path.
  std::vector<bool> known;
  /// A cycle of negative cost, or empty. If there is one, the costs mean nothing.
  Route falling_cycle;
  Lease lease;
};
LeastCosts least_costs(const System& system, const StateTable& states, const Network& network,
                       Context& context);

}  // namespace wc::network
