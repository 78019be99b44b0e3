// Notices a counter that grows for ever, long before its states fill the memory.
#pragma once

#include "system/state_machine.hpp"

namespace wc::general {

/// A route may make this many moves, and two for each cell, while a counter with no known bound keeps
/// changing.
inline constexpr int64_t kMostMovesOfAGrowingCounter = 1'000'000;

/// Throws a limit error that names the counter, if it finds a longer route.
void refuse_endless_counter(const StateMachine& machine, Context& context);

}  // namespace wc::general
