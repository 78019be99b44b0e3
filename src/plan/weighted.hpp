// Weights and statistics on the tuned kernels. The general engine takes a system's measures as they are;
// these restate them as systems that have none.
#pragma once

#include "arith/weights.hpp"
#include "plan/shortlist.hpp"

namespace wc::plan {

/// The system has measures.
void offer_weighted(const SharedSystem& system, Shortlist& shortlist);

/// Weights that depend on the move alone become multiplicities, and a common factor for each move.
void offer_scaled(const SharedSystem& asked, Shortlist& shortlist);
/// Weights become factors on the transitions. A sum doubles the layers, and a distribution gives each a list.
void offer_factors(const SharedSystem& asked, Shortlist& shortlist);

/// The best plan for a restated system, from the tuned engines. Only the main one of a question obeys
/// `--method`.
std::optional<Plan> tuned_plan(System system, const Wishes& wishes, Context& context);
/// Nothing unless it is the same number for every route. A missing formula gives 0.
std::optional<Rational> constant_in(const std::shared_ptr<expr::Formula>& formula);
/// Number i of the answer, or its count.
inline Count number_in(const Answer& answer, size_t i) {
  return answer.numbers.size() == 0 ? answer.count : answer.numbers.at(i);
}
/// Sets the answer to these counts, whose bins are of the sum, gathered by its key.
void store_by_key(const std::vector<std::pair<Bin, Count>>& counts, const SharedSystem& asked,
                  Answer& answer);

}  // namespace wc::plan
