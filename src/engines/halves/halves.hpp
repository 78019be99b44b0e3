// The engine for sums that few routes share, like an XOR of 59-bit values: it meets in the middle.
#pragma once

#include "engines/engine.hpp"

namespace wc::halves {

extern const Engine kEngine;

}  // namespace wc::halves
