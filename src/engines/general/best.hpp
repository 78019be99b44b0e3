// `--shortest`, `--cheapest` and `--richest`: cuts a network down to its best routes.
#pragma once

#include "engines/general/network.hpp"

namespace wc::general {

/// Keeps the routes that are best among those of their terminal's slot. The network is trimmed before and
/// after. If it has a route and the answer is one number, the best length or cost goes into `answer`.
void keep_best_routes(const Question& question, StateSpace& space, Answer& answer, Context& context);

}  // namespace wc::general
