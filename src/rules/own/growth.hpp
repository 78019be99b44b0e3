// Keeps sums finite: finds how little of each sum the rules can tell apart.
#pragma once

#include "rules/own/program.hpp"

namespace wc::own {

/// Sets each slot's range, cap, modulus, ceiling and `may_grow`.
void limit_growth(Program& program, const Question& question);

}  // namespace wc::own
