#pragma once

#include "engines/engine.hpp"

namespace wc::general {

/// Lists routes in order without counting them, so the first ones of a huge board come at once.
extern const Method kListing;

/// `states` is the estimate for visiting every state.
void offer_listing(const SharedSystem& system, const Estimate& states, Offers& offers);

}  // namespace wc::general
