// Methods that restate a question as easier ones, and have the planner answer those.
#pragma once

#include "engines/engine.hpp"
#include "plan/planner.hpp"

namespace wc::plan {

extern const Engine kBreaksAsBudget;
extern const Engine kDirect;
extern const Engine kExclusion;
extern const Engine kShear;

/// That of the best candidate, which the caller will run `times` times through `solve`.
inline std::optional<Estimate> estimate_through_planner(const Question& question, double times,
                                                        const Context& context) {
  std::vector<Plan> plans = candidates(question, context);
  if (plans.empty()) return {};
  constexpr double kSecondsToRestate = 2e-5;
  Estimate estimate = std::move(plans.front().estimate);
  estimate.seconds = times * (estimate.seconds + kSecondsToRestate);
  // `solve` charges the memory.
  estimate.least_bytes = estimate.least_bytes.value_or(estimate.bytes);
  const size_t cells = question.board.closed.size() + question.start.cells.size() + question.end.cells.size();
  estimate.bytes +=
      static_cast<double>(4 * cells * sizeof(Cell) + 2 * question.moves.size() * sizeof(Move)) + 4096;
  return estimate;
}

}  // namespace wc::plan
