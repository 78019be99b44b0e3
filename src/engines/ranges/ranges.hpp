// The engine for ranges of jumps. All the jumps of a rectangle are one sliding sum, whatever its size.
#pragma once

#include "engines/engine.hpp"

namespace wc::ranges {

extern const Engine kEngine;

}  // namespace wc::ranges
