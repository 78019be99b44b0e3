// Chooses the engine for a question, and runs it.
#pragma once

#include <string_view>
#include <vector>

#include "engines/engine.hpp"
#include "model/question.hpp"

namespace wc::plan {

/// The plans that apply: those that may fit in memory, quickest first, then the others, smallest first.
std::vector<Plan> candidates(const Question& question, Context& context);

/// The best candidate, or the one named `method`. Throws if none applies, or if it cannot fit or finish.
Plan choose(const Question& question, Context& context, std::string_view method = {});

/// Whether the question can be answered while its board streams. If not, load the board and ask anew.
bool can_stream(const Question& question, Context& context, std::string_view method = {});

Answer solve(const Question& question, Context& context, std::string_view method = {});

/// How two answers to one question differ, or nothing. Approximations may differ by their rounding.
std::optional<std::string> difference(const Answer& a, const Answer& b);

/// Throws if they differ; else tells `--verbose` that they agree.
void check_agreement(const Answer& first, const Answer& second, Context& context);

/// Throws unless a method that shares no kernel with the first gives the same answer. The board is no stream,
/// and there is no sink.
void verify(const Question& question, const Answer& answer, Context& context);

}  // namespace wc::plan
