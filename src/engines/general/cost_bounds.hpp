// Prunes `--budget` and `--total` by the least cost that is still to come.
#pragma once

#include "system/state_machine.hpp"

namespace wc::general {

/// Tells the automaton which running costs a route can have on each cell, where that pays or is needed.
/// A cycle of negative cost leaves them without a bound: it is returned if it makes a count infinite, and
/// else refused. Throws too if the running costs clearly cannot fit.
Route bound_costs(StateMachine& machine, Context& context);

}  // namespace wc::general
