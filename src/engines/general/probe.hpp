// Tells that there are infinitely many routes, or none, without listing the states.
#pragma once

#include "system/state_machine.hpp"

namespace wc::general {

/// Whether moves can cycle, no rule stops them, and one cycle on a route would settle the question.
bool is_worth_probing(const System& system);

/// A cycle on a route, or an empty Route if there is no route at all. Nothing if it cannot tell.
std::optional<Route> probe(const StateMachine& machine, Context& context);

}  // namespace wc::general
