// Moves that cycle, under rules that never let a route come back to a state. The states are counted in place,
// in an order found from the table of layers. Time O(states * moves). Memory O(states) for traffic and
// routes, and else only for the stages that have begun and not ended.
#pragma once

#include "engines/engine.hpp"

namespace wc::stages {

extern const Engine kEngine;

}  // namespace wc::stages
