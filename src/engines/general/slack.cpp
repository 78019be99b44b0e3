#include "engines/general/slack.hpp"

#include "engines/general/survey.hpp"
#include "model/reach.hpp"

namespace wc::general {
namespace {

constexpr double kMostCellsScanned = 1 << 22;

// Cutting a loop out of a route shortens it, and adds no break, no turn and no cost.
bool never_returns(const Question& question) {
  const Rules& rules = question.rules;
  if (question.heading) return true;
  return rules.shortest && rules.only(kShortest | kStopAtEnd | kBudget | kBreaks | kMaxTurns) &&
         (!rules.budget || cost_extremes(*question.board.costs).lo == 0);
}

}  // namespace

Question without_slack(Question question) {
  Rules& rules = question.rules;
  // The cheapest routes are all within the budget or all over it.
  if (rules.cheapest && !rules.total) rules.budget.reset();
  if (rules.only(~(kBudget | kBreaks | kMaxTurns)) || !never_returns(question)) return question;
  const Box reach = reach_of(question);
  if (reach.volume() > kMostCellsScanned) return question;
  int64_t closed = 0;
  Int128 gains = 0;
  for_each_cell(reach, [&](Cell cell) {
    if (rules.breaks > 0 && !question.board.is_open(cell)) ++closed;
    if (rules.budget) gains += std::max<int64_t>(question.board.cost(cell), 0);
  });
  rules.breaks = std::min(rules.breaks, closed);
  if (rules.budget && *rules.budget >= gains) rules.budget.reset();
  if (rules.max_turns && *rules.max_turns >= reach.cells()) rules.max_turns.reset();
  return question;
}

}  // namespace wc::general
