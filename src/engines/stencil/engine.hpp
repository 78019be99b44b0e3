// Routes with a limit on their moves or on their cost, counted one unit of that limit after another.
#pragma once

#include "engines/engine.hpp"

namespace wc::stencil {

extern const Engine kEngine;

}  // namespace wc::stencil
