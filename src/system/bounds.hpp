// Proven bounds on a system's routes and counts, and the size of its states, for sizing and pricing plans.
#pragma once

#include <string>

#include "system/system.hpp"

namespace wc {

/// No route that counts has more moves. It may be infinite.
double most_moves(const System& system);

/// No count of walks inside the box grows by a larger factor with one move. It is at least 2.
double growth_per_move(const Moves& moves, const Box& box);

/// No number of the answer, and no count on the way to it, has more bits, if routes stay inside the box.
/// It may be infinite.
double most_bits(const System& system, const Box& box);

/// Every sum of costs that can lie on a route that counts, from the 0 before the start on. For a cyclic
/// counter, the remainders. Nothing if they have no bound within 10^18. The system has a counter.
std::optional<Span> counter_range(const System& system);

/// Like "4 layers (--breaks) times 3801 sums (--budget)". Empty if a state is just a cell.
std::string spell_states(const System& system);

/// What a copy of the system takes: its lists of cells and moves are not shared.
double bytes_of_copy(const System& system);

}  // namespace wc
