// Plans for a system whose transitions have factors or shifts, in the system's own arithmetic.
#pragma once

#include "plan/shortlist.hpp"

namespace wc::plan {

/// Nothing if a factor has no value in that arithmetic, or if no tuned engine takes the system.
std::optional<Plan> factored_plan(System system, const Wishes& wishes, Context& context);

/// Calls visit(value) for each value that a factor may have.
template <class Visit>
void for_each_factor_value(const Layers& layers, Visit visit) {
  const expr::Formula* last = nullptr;
  for (const Factor& factor : layers.factors) {
    if (last == factor.table->values.get()) continue;
    last = factor.table->values.get();
    for (const Rational& value : last->values()) visit(value);
  }
}

}  // namespace wc::plan
