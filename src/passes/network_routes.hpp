// The routes of a network: listed by a depth-first walk, or found by rank.
#pragma once

#include "passes/network.hpp"

namespace wc::network {

/// The network is trimmed, and has a cycle exactly when `infinite`. Messages call a route `noun`.
std::shared_ptr<RouteSource> routes_in(StateSpace space, const System& system, bool infinite,
                                       Context& context, std::string_view noun = "route");

}  // namespace wc::network
