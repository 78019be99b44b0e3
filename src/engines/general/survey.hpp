// What the estimates and the engines need to know of a question's size before they start.
#pragma once

#include "model/question.hpp"

namespace wc::general {

/// The least and the greatest cost of a cell, and 0. It reads every cost.
Span cost_extremes(const Costs& costs);

/// The least of `--budget` and `--total`, one of which is given.
inline int64_t cost_limit(const Rules& rules) {
  return std::min(rules.budget.value_or(kFar), rules.total.value_or(kFar));
}

/// What a copy of the question takes: its lists of cells and moves are not shared.
double bytes_of_copy(const Question& question);

/// No route inside the box has more moves. The question has a heading.
double most_moves(const Question& question, const Box& box);

/// No count of routes inside the box has more bits. The question has a heading.
double most_bits(const Question& question, const Box& box);

}  // namespace wc::general
