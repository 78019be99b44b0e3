// The ways to answer a Problem. Each fills in the score, and the count or the routes.
#pragma once

#include "engines/align/problem.hpp"

namespace wc::align {

/// Vectorised scores first, then big numbers only on the cells of best alignments.
Answer count_by_trace(const Problem& problem, Context& context);
/// The same cells as a network, for the general engine to list or sample.
Answer list_by_trace(const Problem& problem, Context& context);
/// The textbook table of scores and counts, a row at a time. It shares no code with the trace.
Answer count_by_table(const Problem& problem, Context& context);
/// Subsequences only: one addition for each pair of equal letters.
Answer count_by_letters(const Problem& problem, Context& context);

}  // namespace wc::align
