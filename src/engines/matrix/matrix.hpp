// Very many steps among few states, by squaring the matrix of moves. Time O(states^3 log steps).
#pragma once

#include "engines/engine.hpp"

namespace wc::matrix {

extern const Engine kEngine;

}  // namespace wc::matrix
