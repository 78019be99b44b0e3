#pragma once

#include "engines/general/network.hpp"

namespace wc::general {

/// A short cycle of a trimmed network, as the cells that it stands on, the first one repeated at the end.
/// Empty if there is none.
Route witness_cycle(const StateSpace& space, Context& context);

}  // namespace wc::general
