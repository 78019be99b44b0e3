#pragma once

#include "passes/network.hpp"

namespace wc::network {

/// A short cycle of a trimmed network, as the cells that it stands on, the first one repeated at the end.
/// Empty if there is none.
Route witness_cycle(const StateSpace& space, Context& context);

/// The cycle, in the same form, that the parents make from `first` back to itself.
Route cycle_back_from(StateId first, const std::vector<StateId>& parents, const StateTable& states);

}  // namespace wc::network
