#include "rules/rule.hpp"

#include <array>
#include <cassert>
#include <cmath>

#include "model/reach.hpp"
#include "rules/own/own.hpp"

namespace wc {

extern const Rule kStopRule, kStepsRule, kSimpleRule, kCostRule, kBreaksRule, kTurnsRule, kViaRule, kBestRule;

namespace {

// In the order in which they are described.
constexpr std::array kAllRules{&kStopRule,   &kStepsRule, &kSimpleRule, &kCostRule,
                               &kBreaksRule, &kTurnsRule, &kViaRule,    &kBestRule};

}  // namespace

Constraints lower_rules(const Question& question) {
  Constraints constraints;
  for (const Rule* rule : kAllRules) rule->lower(question, constraints);
  // The user's rules may add one.
  assert(constraints.automata.size() < kMostAutomata);
  return constraints;
}

RuleWords describe_rules(const Question& question) {
  RuleWords words;
  for (const Rule* rule : kAllRules) rule->describe(question, words);
  own::describe(question, words);
  return words;
}

// Cutting a loop out of a route shortens it, and adds no break, no turn and no cost.
bool never_returns(const Question& question) {
  const Rules& rules = question.rules;
  if (question.heading || rules.simple) return true;
  return rules.shortest && rules.only(kShortest | kStopAtEnd | kBudget | kBreaks | kMaxTurns) &&
         (!rules.budget || question.board.costs->range().lo >= 0);
}

double most_moves_of(const Question& question) {
  const std::optional<int64_t> steps = question.rules.steps;
  const Box reach = reach_of(question, steps);
  const double moves = question.heading          ? most_forward_moves(question, reach)
                       : never_returns(question) ? reach.volume()
                                                 : INFINITY;
  return steps ? std::min(moves, static_cast<double>(*steps)) : moves;
}

}  // namespace wc
