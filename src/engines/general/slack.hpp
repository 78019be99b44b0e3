// Limits that cannot bind would still multiply the states, without end if the moves can cycle.
#pragma once

#include "model/question.hpp"

namespace wc::general {

/// The question with the same answer, once `keep_best_routes` has seen the original.
Question without_slack(Question question);

}  // namespace wc::general
