// Lists every state of the user's rules, and what each letter does to it.
#pragma once

#include "rules/cell_rule.hpp"
#include "rules/own/program.hpp"

namespace wc::own {

/// Nothing if the table would be too large to pay, or if some state could meet a fault. Only a route can tell
/// whether it does.
std::optional<CellTable> tabulate(Program program, const Question& question, Context& context);

}  // namespace wc::own
