// Very many steps, modulo M, by a linear recurrence.
#pragma once

#include "engines/engine.hpp"

namespace wc::stencil {

extern const Method kRecurrence;

/// The stencil can run the system.
void offer_recurrence(const SharedSystem& system, Offers& offers);

}  // namespace wc::stencil
