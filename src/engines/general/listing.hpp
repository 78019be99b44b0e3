#pragma once

#include "engines/engine.hpp"

namespace wc::general {

/// Lists routes in order without counting them, so the first ones of a huge board come at once.
extern const Engine kListing;

}  // namespace wc::general
