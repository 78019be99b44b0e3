#pragma once

#include <span>

#include "engines/engine.hpp"

namespace wc::plan {

/// Every engine. Among equal estimates the earlier one wins.
std::span<const Engine* const> all_engines();

}  // namespace wc::plan
