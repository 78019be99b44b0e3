// A fill order exists when some quantity rises with every move. This names the simplest one.
#include "explain/sections.hpp"

namespace wc::explain {
namespace {

// Like "r + c" or "2r - c".
std::string spell_heading(Cell heading) {
  std::string text;
  for (int axis = 0; axis < 3; ++axis) {
    const int64_t weight = coordinate(heading, axis);
    if (weight == 0) continue;
    text += text.empty() ? (weight < 0 ? "-" : "") : (weight < 0 ? " - " : " + ");
    text += (std::abs(weight) == 1 ? "" : std::to_string(std::abs(weight))) + "rcz"[axis];
  }
  return text;
}

bool costs_are_positive(const Question& question) {
  return question.board.costs && question.board.costs->range().lo > 0 &&
         !(question.rules.own && question.rules.own->move_cost);
}

std::string order_by_heading(const Question& question) {
  const bool backwards = question.task == Task::departures;
  const std::string form = spell_heading(*question.heading);
  std::string order = fmt::format(
      "By {0} {1}. Every move raises {1} by at least 1, so no route comes back to a cell, and a cell's terms "
      "are all done before it.",
      backwards ? "falling" : "rising", form);
  if (std::ranges::all_of(question.moves, [](const Move& move) { return move.step > Cell{}; })) {
    order +=
        backwards ? " Row by row from the last cell works too." : " Row by row from the top left works too.";
  }
  return order;
}

// Empty if the rules give no such quantity.
std::string order_by_rules(const Question& question) {
  const Rules& rules = question.rules;
  if (rules.steps) return "by rising t: every move adds 1 to it, so layer t is made from layer t-1 alone";
  if (rules.simple) return "by the size of V: every move adds a cell to it";
  if ((rules.budget || rules.total) && costs_are_positive(question)) {
    return "by rising s: every cost is positive, so every move raises it";
  }
  if (rules.shortest) return "by rising best length, as a search finds it: every move adds to the length";
  if (rules.cheapest && costs_are_positive(question)) {
    return "by rising best cost, as a search finds it: every cost is positive";
  }
  if (rules.max_turns && std::ranges::count(question.moves, Cell{}, &Move::step) == 0) {
    return "by rising k, then along d: a move either turns, which raises k, or goes on in the same direction";
  }
  return "";
}

}  // namespace

bool may_be_infinite(const Question& question) {
  return !question.heading && order_by_rules(question).empty();
}

void tell_fill_order(Page& page, const Question& question) {
  page.section("Fill order");
  if (question.heading) return page.say(order_by_heading(question));
  if (const std::string order = order_by_rules(question); !order.empty()) {
    return page.say(
        "These moves can return to a cell, so no order of the cells alone will do. But the states can be "
        "filled " +
        order + ".");
  }
  page.say(
      "These moves can return to a cell, so no order works on every board. The states that lie on a route "
      "are found first, and each is filled once its terms are done. That gets through them all exactly when "
      "no cycle lies on a route. Whatever a cycle feeds is infinite.");
}

}  // namespace wc::explain
