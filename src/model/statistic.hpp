// Takes a statistic apart. A sum along the route need not be remembered if it can be added up move by move:
//
//   2 * sum(v) + t + r     is a gain of 2 * v + 1 for each move, 2 * v for the start, and r for the end
#pragma once

#include "model/own_rules.hpp"

namespace wc {

/// For `--sum` and `--mean`: sets the gains, and leaves the rest as the end value.
void split_into_gains(const expr::Node& statistic, OwnRules& rules);

/// For `--by`: sets the gains and the key, if the statistic is a function of one sum alone; and else the end
/// value.
void split_off_total(expr::Node statistic, OwnRules& rules);

}  // namespace wc
