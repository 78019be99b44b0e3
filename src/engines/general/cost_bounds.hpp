// Prunes `--budget` and `--total` by the least cost that is still to come.
#pragma once

#include "engines/general/automaton.hpp"

namespace wc::general {

/// Tells the automaton which running costs a route can have on each cell, where that pays or is needed.
/// Throws if a cycle of negative cost leaves them without a bound, or if they clearly cannot fit.
void bound_costs(Automaton& automaton, Context& context);

}  // namespace wc::general
