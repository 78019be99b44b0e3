// For `--by`: gives each state of a network one copy for each total that routes have there. This comes after
// the network is cut down to the routes that count, so a cycle that none of them takes cannot make the total
// grow.
#pragma once

#include "passes/network.hpp"

namespace wc::network {

/// The system's measures have a key. The result has no gains, and its terminals have labels of the key.
StateSpace split_by_totals(const System& system, const StateSpace& space, Context& context);

}  // namespace wc::network
