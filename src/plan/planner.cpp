#include "plan/planner.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "arith/rings.hpp"
#include "base/words.hpp"
#include "passes/weighted_answer.hpp"
#include "plan/engines.hpp"
#include "plan/shortlist.hpp"
#include "system/bounds.hpp"

namespace wc::plan {
namespace {

constexpr double kYear = 365 * 86400.0;

Wishes wishes_for(std::string_view method) {
  return method.empty() ? Wishes{} : Wishes{methods_named(method)};
}

std::string what_multiplies(const Plan& plan) {
  const std::string states = spell_states(*plan.system);
  return states.empty() ? "" : ", with " + states + " for each cell";
}

void refuse_if_hopeless(const Question& question, const Plan& plan, const Context& context) {
  const Estimate& estimate = plan.estimate;
  if (const double bytes = estimate.least_bytes + question.board.bytes(); !context.fits(bytes)) {
    over_limit("this question needs at least {} of memory (method {}{}), over the cap of {}; {}",
               spell_bytes(bytes), plan.method->name, what_multiplies(plan),
               spell_bytes(context.memory_cap()), ways_to_fit(estimate.advice, bytes, context));
  }
  if (estimate.is_firm && estimate.seconds() > kYear) {
    over_limit("this question would take about {} (method {}{}), and the limit is a year; {}",
               spell_seconds(estimate.seconds()), plan.method->name, what_multiplies(plan),
               estimate.advice.empty() ? "ask a smaller question" : estimate.advice);
  }
}

class NoRoutes : public RouteSource {
  bool next(Route& /*route*/, Context& /*context*/) override { return false; }
};

Answer answer_without_cells(const Question& question) {
  if (question.selection.nth || question.selection.sample.value_or(0) > 0) {
    bad_input("there are no routes to pick from");
  }
  const Count zero = convert(0, question.arithmetic);
  if (question.statistic == Statistic::mean) mean_of(zero, zero, question, 0);
  return {.method = "general",
          .count = zero,
          .numbers = Numbers::zeros(question.arithmetic, question.statistic == Statistic::by
                                                             ? 0
                                                             : static_cast<size_t>(question.numbers())),
          .routes = std::make_shared<NoRoutes>()};
}

Answer try_lazily_first(Plan lazy, double seconds, const Plan& sure, Context& context) {
  lazy.run = [&](Context& own) {
    std::optional<Answer> answer = lazy.run_briefly(seconds, own);
    return answer ? std::move(*answer) : carry_out(sure, own);
  };
  return carry_out(lazy, context);
}

// No estimate knows how many states a lazy plan will meet, so it is tried for a while.
Answer carry_out_hedged(const Plan& plan, const Question& question, Context& context) {
  constexpr double kSecondsWorthHedging = 0.01;
  constexpr double kShareForATry = 0.05;
  const double seconds = plan.estimate.seconds();
  if (plan.pays_for_all_states && seconds > kSecondsWorthHedging) {
    if (const std::optional<Plan> lazy = best_plan(plan.system, wishes_for("general"), context))
      return try_lazily_first(*lazy, kShareForATry * seconds, plan, context);
  }
  if (plan.run_briefly && std::isfinite(plan.estimate.preferred_beyond)) {
    const std::optional<Plan> rival = best_plan(question, {.avoided = {plan.method->kernel()}}, context);
    if (rival && rival->estimate.seconds() < seconds && context.fits(rival->estimate.bytes))
      return try_lazily_first(plan, rival->estimate.seconds(), *rival, context);
  }
  return carry_out(plan, context);
}

}  // namespace

std::vector<Plan> candidates(const Question& question, Context& context) {
  // A method may have several kernels, of which only the best would run.
  std::vector<Plan> plans;
  for (Plan& plan : plans_for(question, {.exhaustive = true}, context)) {
    if (std::ranges::count(plans, plan.method, &Plan::method) == 0) plans.push_back(std::move(plan));
  }
  return plans;
}

Plan choose(const Question& question, Context& context, std::string_view method) {
  const Wishes wishes = wishes_for(method);
  std::optional<Plan> plan = best_plan(question, wishes, context);
  if (!plan && method.empty() && question.moves.has_ranges() &&
      !(question.rules.own && question.rules.own->has_measures())) {
    over_limit("these ranges hold over {} jumps, which only a sliding sum counts; it answers {}", kMostJumps,
               methods_named("ranges")[0]->scope);
  }
  if (!plan && method.empty())
    bad_input("this combination of command, board and rules is not built; try without one of the rules");
  if (!plan) {
    std::vector<std::string> others;
    for (const Plan& other : candidates(question, context)) others.emplace_back(other.method->name);
    bad_input(
        "--method {} does not apply to this question; it answers {}; the methods that apply here are {}",
        method, wishes.forced.back()->scope, joined(others, ", "));
  }
  refuse_if_hopeless(question, *plan, context);
  return std::move(*plan);
}

bool can_stream(const Question& question, Context& context, std::string_view method) {
  return best_plan(question, wishes_for(method), context).has_value();
}

Answer solve(const Question& question, Context& context, std::string_view method) {
  if (question.window.empty()) return answer_without_cells(question);
  const Plan plan = choose(question, context, method);
  const Lease lease = context.reserve(question.board.bytes(), "the board");
  return method.empty() ? carry_out_hedged(plan, question, context) : carry_out(plan, context);
}

}  // namespace wc::plan
