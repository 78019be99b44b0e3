// The hashed frontier along a strip of any length, under a modulus.
#pragma once

#include "engines/engine.hpp"

namespace wc::simple {

/// Nothing unless the board is such a strip. The system has only what a Graph expresses.
std::optional<Plan> strip_plan(const SharedSystem& system, const Method& method, Context& context);

}  // namespace wc::simple
