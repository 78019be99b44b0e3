// The engine for forward moves along a strip of any length.
#pragma once

#include "engines/engine.hpp"

namespace wc::strip {

extern const Engine kEngine;

}  // namespace wc::strip
