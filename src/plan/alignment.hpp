// Chooses the method for two strings, and runs it.
#pragma once

#include "engines/align/problem.hpp"

namespace wc::plan {

Answer solve(const align::Problem& problem, Context& context, std::string_view method = {});

/// Throws unless another method gives the same count and score.
void verify(const align::Problem& problem, const Answer& answer, Context& context);

}  // namespace wc::plan
