// Sums of weights over infinitely many routes, by Gaussian elimination on fractions. It shares no code with
// the engines.
#pragma once

#include "support/twists.hpp"

namespace wc::test {

/// Nothing unless the question is a count on a small bounded board, with jumps, no rule but `--stop-at-end`,
/// a local weight that is never negative, and no statistic but a local sum.
std::optional<Answer> by_elimination(const Question& question, const Twists& twists);

}  // namespace wc::test
