// --let, --allow, --avoid, --accept and --move-cost. As much of them as can be is handed to the built-in
// rules, the rest is tabulated if it can be, and only what is left then is evaluated move by move.
#pragma once

#include "rules/rule.hpp"

namespace wc::own {

/// The same routes, with each part that a built-in rule or the board can state moved there.
Question restated(Question question, Context& context);

/// Adds the user's rules, if there are any. With `lazily`, it makes no table.
void lower(const Question& question, bool lazily, Constraints& constraints, Context& context);

/// Turns the cost rules into tests on a total, if moves have costs. `restated` does so too.
void state_move_costs(Question& question);

void describe(const Question& question, RuleWords& words);

}  // namespace wc::own
