#pragma once

#include "engines/engine.hpp"

namespace wc::sparse {

extern const Engine kEngine;

}  // namespace wc::sparse
