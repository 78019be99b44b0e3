// The engine that runs any system whose routes may repeat cells, lazily, a state at a time. The other
// engines are tested against it.
#pragma once

#include "engines/engine.hpp"

namespace wc::general {

extern const Engine kEngine;

/// No state takes less memory, with its edges and its count.
inline constexpr double kLeastBytesPerState = 64;

/// What the states of a system will cost, whatever its task.
Estimate estimate_states(const System& system);

}  // namespace wc::general
