// If every move costs the same, the cheapest and the richest simple routes are the shortest or the longest. A
// frontier knows nothing of costs, but it can count routes by their length.
#include "arith/weights.hpp"
#include "plan/rewrites.hpp"

namespace wc::plan {
namespace {

constexpr double kMostCellsByLength = 1 << 21;
constexpr int64_t kHighestMoveCost = int64_t{1} << 40;

std::optional<int64_t> cost_of_each_move(const Question& question) {
  const Rules& rules = question.rules;
  if (!rules.simple || !(rules.cheapest || rules.richest) || !rules.own || question.board.costs ||
      (rules.steps && !rules.at_most) ||
      !rules.only(kSimple | kHamiltonian | kVia | kSteps | kStopAtEnd | kCheapest | kRichest | kOwnRules))
    return {};
  const OwnRules& own = *rules.own;
  if (!own.move_cost || !own.move_cost->is_constant() || !own.allow.empty() || !own.accept.empty() ||
      own.on_every_cell || own.weight)
    return {};
  const int64_t cost = own.move_cost->number;
  return cost != 0 && Span{-kHighestMoveCost, kHighestMoveCost}.contains(cost) ? std::optional(cost)
                                                                               : std::nullopt;
}

Question with_steps(Question question, int64_t steps) {
  Rules& rules = question.rules;
  OwnRules own = *rules.own;
  own.move_cost.reset();
  rules.own = own.empty() ? nullptr : std::make_shared<const OwnRules>(std::move(own));
  rules.cheapest = rules.richest = rules.at_most = false;
  rules.steps = steps;
  return question;
}

}  // namespace

constexpr Method kOneLength{.name = "one-length",
                            .scope =
                                "count with --simple, and --cheapest or --richest, when --move-cost is one "
                                "number and cells cost nothing",
                            .idea =
                                "The best routes then all have the least or the greatest length. It counts "
                                "the routes of each length to find that one, "
                                "and asks again with --steps."};

void offer_one_length(const Question& question, Shortlist& shortlist) {
  const std::optional<int64_t> cost = cost_of_each_move(question);
  if (!cost || question.task != Task::count || question.window.volume() > kMostCellsByLength ||
      !shortlist.wants(kOneLength))
    return;
  Question series =
      with_steps(question, std::min(question.window.cells(), question.rules.steps.value_or(kFar)));
  series.rules.own = nullptr;
  series.statistic = Statistic::none;
  series.arithmetic = {Arithmetic::Kind::approx};
  series.task = Task::series_by_steps;
  series.terms = *series.rules.steps + 1;
  const Wishes wishes = shortlist.wishes().inherited();
  std::optional<Plan> lengths = best_plan(series, wishes, shortlist.context());
  if (!lengths) return;
  Estimate estimate = lengths->estimate;
  estimate.work = 2 * (estimate.work + kWorkToRestate);
  estimate.bytes *= 2;
  shortlist.add(
      {&kOneLength, std::move(estimate),
       [question, wishes, cost = *cost, lengths = std::move(*lengths)](Context& context) {
         const Answer by_length = carry_out(lengths, context);
         std::optional<int64_t> best;
         for (size_t steps = 0; steps < by_length.numbers.size(); ++steps) {
           if (!is_zero(by_length.numbers.at(steps)) && (!best || question.rules.richest == (cost > 0)))
             best = steps;
         }
         const std::optional<Plan> plan = best_plan(with_steps(question, best.value_or(0)), wishes, context);
         if (!plan) over_limit("no other method counts the routes of {} moves", best.value_or(0));
         Answer answer = carry_out(*plan, context);
         answer.method = kOneLength.name;
         answer.kernels.push_back(by_length.kernels[0]);
         if (best) answer.cost = *best * cost;
         return answer;
       }});
}

}  // namespace wc::plan
