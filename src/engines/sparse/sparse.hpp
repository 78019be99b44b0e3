#pragma once

#include "engines/engine.hpp"

namespace wc::sparse {

extern const Engine kSparse;

}  // namespace wc::sparse
