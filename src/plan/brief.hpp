// Side questions, which are worth a moment and no more.
#pragma once

#include <functional>

#include "model/question.hpp"

namespace wc::plan {

/// Runs `work` under a small cap on time and memory. False if it passed the cap or was refused.
bool briefly(Context& context, const std::function<void(Context& brief)>& work);

/// For use within `briefly`: throws a limit error at once if the plan is known to take longer.
Answer solve_if_quick(const Question& question, Context& brief);

}  // namespace wc::plan
