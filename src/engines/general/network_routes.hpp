// The routes of the general engine's network: listed by a depth-first walk, or found by rank.
#pragma once

#include "engines/general/network.hpp"

namespace wc::general {

/// The network is trimmed, and has a cycle exactly when `infinite`. Messages call a route `noun`.
std::shared_ptr<RouteSource> routes_in(StateSpace space, const Question& question, bool infinite,
                                       Context& context, std::string_view noun = "route");

}  // namespace wc::general
