#pragma once

#include "engines/engine.hpp"

namespace wc::solid {

extern const Engine kPlanes;

}  // namespace wc::solid
