// Runs the user's rules on each move that a route makes. It serves any rule, and reports every fault.
#pragma once

#include "rules/cell_rule.hpp"
#include "rules/own/program.hpp"

namespace wc::own {

/// It learns its states as it is used, so only one thread at a time may use it.
std::shared_ptr<const CellRule> lazy_rule(Program program, const Board& board);

}  // namespace wc::own
