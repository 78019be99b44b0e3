// --shortest, --cheapest and --richest: of the routes that the other rules allow, only the best count.
#include "rules/rule.hpp"

namespace wc {
namespace {

void lower_best(const Question& question, Constraints& constraints) {
  const Rules& rules = question.rules;
  if (rules.shortest) constraints.objective = Objective{Objective::Measure::length};
  if (rules.cheapest) constraints.objective = Objective{Objective::Measure::cost, 1, rules.budget};
  if (rules.richest) constraints.objective = Objective{Objective::Measure::cost, -1};
}

void describe_best(const Question& question, RuleWords& words) {
  const Rules& rules = question.rules;
  if (!rules.shortest && !rules.cheapest && !rules.richest) return;
  words.phrases.push_back(fmt::format("only the {}", rules.shortest   ? "shortest"
                                                     : rules.cheapest ? "cheapest"
                                                                      : "richest"));
  const std::string_view added = !rules.shortest               ? "this cell's cost"
                                 : question.moves.has_guards() ? "the move's length, 1 or exactly sqrt(2)"
                                                               : "1";
  words.notes.push_back(
      fmt::format("Each state also has a best {0}: the {1}, over its terms, of the term's best {0} plus {2}. "
                  "Only the terms that reach it are added.",
                  rules.shortest ? "length" : "cost", rules.richest ? "greatest" : "least", added));
}

}  // namespace

extern const Rule kBestRule{lower_best, describe_best};

}  // namespace wc
