// The engine for vast open boxes: Delannoy moves, and whole rows of ends.
#pragma once

#include "engines/engine.hpp"

namespace wc::binomials {

extern const Engine kEngine;

}  // namespace wc::binomials
