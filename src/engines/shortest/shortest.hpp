// The shortest or the cheapest routes: distances first, then counts only along the moves that keep to them.
#pragma once

#include "engines/engine.hpp"

namespace wc::shortest {

extern const Method kSearchMethod;
extern const Engine kEngine;

/// Whether the engine answers the system.
bool can_search(const System& system);

}  // namespace wc::shortest
