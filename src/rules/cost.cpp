// --budget, --total and --total-mod: tests on the sum of a route's costs. They share the wide counter.
#include <bit>

#include "rules/rule.hpp"

namespace wc {
namespace {

bool budget_can_bind(const Question& question) {
  const Rules& rules = question.rules;
  // The cheapest routes are all within the budget or all over it, which the objective tests.
  if (!rules.budget || (rules.cheapest && !rules.total)) return false;
  const Costs& costs = *question.board.costs;
  if (never_returns(question) && *rules.budget >= costs.gains()) return false;
  const double dearest =
      (most_moves_of(question) + 1) * static_cast<double>(std::max<int64_t>(costs.range().hi, 0));
  // Past 2^53 the comparison could be spoilt by rounding.
  return !(dearest < 0x1p53 && static_cast<double>(*rules.budget) >= dearest);
}

void lower_cost(const Question& question, Constraints& constraints) {
  const Rules& rules = question.rules;
  if (rules.total_xor) {
    const auto largest = static_cast<uint64_t>(std::max(question.board.costs->range().hi, *rules.total_xor));
    constraints.counter = {.modulus = int64_t{1} << std::bit_width(largest),
                           .remainder = *rules.total_xor,
                           .flag = "--accept",
                           .is_xor = true};
    return;
  }
  const bool budget = budget_can_bind(question);
  if (!budget && !rules.total && rules.total_mod.value_or(1) == 1) return;
  Counter& counter = constraints.counter.emplace();
  if (rules.total) counter.accepted = {*rules.total, *rules.total};
  if (budget) counter.accepted.hi = std::min(counter.accepted.hi, *rules.budget);
  counter.modulus = rules.total_mod.value_or(1);
  counter.remainder = rules.remainder;
  counter.flag = rules.total_is_own ? "--accept"
                 : rules.total      ? "--total"
                 : budget           ? "--budget"
                                    : "--total-mod";
}

void describe_cost(const Question& question, RuleWords& words) {
  const Rules& rules = question.rules;
  std::vector<std::string> tests;
  if (rules.budget) {
    words.phrases.push_back(fmt::format("cost at most {}", *rules.budget));
    tests.push_back(fmt::format("s <= {}", *rules.budget));
  }
  if (rules.total) {
    words.phrases.push_back(fmt::format("cost exactly {}", *rules.total));
    tests.push_back(fmt::format("s = {}", *rules.total));
  }
  if (!tests.empty())
    words.variables.push_back(
        {"s", "the sum of the costs", "s-cost(r,c)", "s = its cost", joined(tests, " and ")});
  if (const auto modulus = rules.total_mod) {
    words.phrases.push_back(fmt::format("cost {} modulo {}", rules.remainder, *modulus));
    words.variables.push_back({"m", fmt::format("the sum of the costs, modulo {}", *modulus),
                               fmt::format("(m-cost(r,c)) mod {}", *modulus),
                               fmt::format("m = its cost mod {}", *modulus),
                               fmt::format("m = {}", rules.remainder)});
  }
}

}  // namespace

extern const Rule kCostRule{lower_cost, describe_cost};

}  // namespace wc
