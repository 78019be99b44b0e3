// Takes a statistic apart. A sum along the route need not be remembered if it can be added up move by move:
//
//   2 * sum(v) + t + r     is a gain of 2 * v + 1 for each move, 2 * v for the start, and r for the end
#pragma once

#include "model/own_rules.hpp"

namespace wc {

/// For `--sum` and `--mean`: sets the gains, and leaves the rest as the end value.
void split_into_gains(expr::Node statistic, OwnRules& rules);

/// For `--by`: if the end value is a function of one sum alone, sets that sum's gains in place of it, and returns
/// the function. It reads the sum as `choices`.
std::optional<expr::Node> split_off_total(OwnRules& rules);

}  // namespace wc
