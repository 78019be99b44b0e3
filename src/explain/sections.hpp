// The sections of an explanation. Each adds itself to the page, or nothing where it does not apply.
#pragma once

#include "explain/explain.hpp"
#include "explain/page.hpp"
#include "plan/planner.hpp"

namespace wc::explain {

void tell_state(Page& page, const Question& question);
void tell_recurrence(Page& page, const Question& question);
void tell_fill_order(Page& page, const Question& question);

void tell_table(Page& page, const Subject& subject, Context& context);
void tell_cell(Page& page, const Subject& subject, Context& context);
/// The count if it comes quickly; and when it is or may be infinite, the cycle and the finite questions.
void tell_answer(Page& page, const Subject& subject, Explanation& explanation, Context& context);

void tell_method(Page& page, const Subject& subject, Explanation& explanation, Context& context);
void tell_memory(Page& page, const Subject& subject, Context& context);

/// Whether only the board's shape can keep a route from going round for ever.
bool may_be_infinite(const Question& question);

}  // namespace wc::explain
