#pragma once

#include "engines/engine.hpp"

namespace wc::shortest {

extern const Engine kShortestRoutes;

}  // namespace wc::shortest
