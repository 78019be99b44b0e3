// The engine for `--by`: each state has a list of counts, one for each value of a sum along the route.
#pragma once

#include "engines/engine.hpp"

namespace wc::lists {

extern const Engine kEngine;

}  // namespace wc::lists
