// Each rule adds letters to the state, and says what they were one move earlier.
#include <array>

#include "explain/sections.hpp"
#include "rules/rule.hpp"

namespace wc::explain {
namespace {

constexpr std::array<std::string_view, 3> kAxisLetters{"r", "c", "z"};
constexpr size_t kMostTerms = 16;

// Like "r-1, c" or "r, c-2j".
std::string spell_offset(Cell step, int axes, bool ray) {
  std::vector<std::string> parts;
  for (int axis = 0; axis < axes; ++axis) {
    const int64_t shift = coordinate(step, axis);
    const std::string size = !ray                   ? std::to_string(std::abs(shift))
                             : std::abs(shift) == 1 ? "j"
                                                    : fmt::format("{}j", std::abs(shift));
    parts.push_back(std::string(kAxisLetters[axis]) + (shift == 0 ? "" : (shift > 0 ? "+" : "-") + size));
  }
  return joined(parts, ", ");
}

std::string spell_state(std::string place, const std::vector<StateVariable>& variables,
                        std::string StateVariable::*part) {
  for (const StateVariable& variable : variables) place += ", " + variable.*part;
  return "ways(" + place + ")";
}

std::string spell_term(const Question& question, const Move& move,
                       const std::vector<StateVariable>& variables) {
  const int axes = question.board.axes;
  const Cell step = question.task == Task::departures ? move.step : -move.step;
  std::vector<std::string> ranges;
  if (move.ray) ranges.emplace_back("j >= 1");
  if (move.extent != Cell{})
    ranges.push_back("the jumps dr,dc in " + spell(Move{.step = move.step, .extent = move.extent}, axes));
  std::vector<StateVariable> own = variables;
  bool heads = false;
  for (StateVariable& variable : own) {
    if (variable.follows_direction && move.step == Cell{}) {
      variable.before = variable.letter;
      continue;
    }
    heads = heads || variable.follows_direction;
    if (variable.is_summed) ranges.push_back(variable.before);
  }
  std::string term = spell_state(move.extent == Cell{}               ? spell_offset(step, axes, move.ray)
                                 : question.task == Task::departures ? "r+dr, c+dc"
                                                                     : "r-dr, c-dc",
                                 own, &StateVariable::before);
  if (question.rules.own && question.rules.own->weight) term = "w * " + term;
  if (!ranges.empty()) term = fmt::format("sum over {} of {}", joined(ranges, ", "), term);
  if (move.ways > 1) term = fmt::format("{} * {}", move.ways, term);
  if (heads) term += ", if d = " + spell(direction_of(move.step), axes);
  if (move.guarded) term += ", if both cells beside the move are open";
  return term;
}

void show_sum(Page& page, const std::string& left, std::vector<std::string> terms, size_t unshown) {
  if (unshown > 0) terms.push_back(fmt::format("... ({} more)", unshown));
  const std::string line = left + " = " + joined(terms, " + ");
  if (line.size() <= Page::kFormulaWidth && line.find(" if ") == std::string::npos) return page.show(line);
  const bool hangs = left.size() > 20;
  if (hangs) page.show(left);
  for (size_t i = 0; i < terms.size(); ++i) {
    const std::string lead = hangs ? " " : i == 0 ? left : std::string(left.size(), ' ');
    page.show(fmt::format("{} {} {}", lead, i == 0 ? '=' : '+', terms[i]));
  }
}

void tell_fine_print(Page& page, const Question& question) {
  if (question.moves.has_rays()) {
    page.say(
        "A sum over j follows a ray, and stops at a closed cell. Kept as a running total, it costs one "
        "addition a cell.");
  }
  const Board& board = question.board;
  if (board.wraps_rows) page.say(fmt::format("r is taken modulo {}.", board.box.rows()));
  if (board.wraps_cols) page.say(fmt::format("c is taken modulo {}.", board.box.cols()));
  if (!board.walls.empty()) page.say("A term is left out where a wall stands between its two cells.");
  const RuleWords words = describe_rules(question);
  for (const std::string& note : words.notes) page.say(note);
}

void tell_reading(Page& page, const Question& question, const std::vector<StateVariable>& variables) {
  std::vector<std::string> tests;
  for (const StateVariable& variable : variables) {
    if (!variable.last.empty()) tests.push_back(variable.last);
  }
  if (const std::string test = describe_rules(question).final_test; !test.empty()) tests.push_back(test);
  const bool best = (question.rules.in_force() & (kShortest | kCheapest | kRichest)) != 0;
  const std::string value =
      variables.empty() && tests.empty()
          ? "ways"
          : fmt::format("the sum of ways over the {}states with {},", best ? "best of the " : "",
                        tests.empty() ? "any " + variables.back().letter : joined(tests, " and "));
  const std::string end = io::spell_ends(question.end, question.board);
  const std::string at_ends = question.end.is_single() ? "at " + end
                              : best                   ? "added over the best of the ends"
                                                       : "added over the ends";
  switch (question.task) {
    case Task::count: return page.say(fmt::format("The count is {} {}.", value, at_ends));
    case Task::arrivals:
    case Task::departures: return page.say(fmt::format("The atlas holds {} at each cell.", value));
    case Task::series_by_steps: return page.say(fmt::format("Term n is {} {}.", value, at_ends));
    case Task::series_along:
      return page.say(fmt::format("Term n is {} at the start plus n times {}.", value,
                                  spell(question.along, question.board.axes)));
    case Task::traffic:
      return page.say(
          "The same recurrence, run backwards from the end, counts the ways on from each state. The visits "
          "to a state are the ways to it times the ways on, and a cell adds up its states.");
    case Task::routes:
      if (question.selection.sample && question.rules.own && question.rules.own->weight)
        return page.say(
            "The same recurrence, run backwards from the end, weighs the ways on from each state. A sample "
            "takes each move with a chance in proportion to w times the ways on after it.");
      return page.say(
          "The same recurrence, run backwards from the end, counts the ways on from each state. Route number "
          "K takes the first move with more than K ways on, after subtracting from K the ways of the moves "
          "it passes over. A sample draws K uniformly.");
  }
}

}  // namespace

void tell_state(Page& page, const Question& question) {
  const std::vector<StateVariable> variables = describe_rules(question).variables;
  const std::string cell = spell_offset({}, question.board.axes, false);
  const std::string_view span =
      question.task == Task::departures ? "from it to the end" : "from the start to it";
  page.section("State");
  if (variables.empty()) {
    return page.say(
        fmt::format("A cell ({0}) and nothing more, since how a route came there has no effect on how it may "
                    "go on. ways({0}) counts the routes {1}.",
                    cell, span));
  }
  std::vector<std::vector<std::string>> rows{{cell, "the cell"}};
  for (const StateVariable& variable : variables) rows.push_back({variable.letter, variable.meaning});
  page.say("A cell is not enough, because the rules depend on the rest of the route:");
  page.table(rows, 2);
  page.say(fmt::format(
      "{} counts the routes {} with those values.", spell_state(cell, variables, &StateVariable::letter),
      question.task == Task::departures ? "from the cell to the end" : "from the start to the cell"));
}

void tell_recurrence(Page& page, const Question& question) {
  const std::vector<StateVariable> variables = describe_rules(question).variables;
  const bool backwards = question.task == Task::departures;
  page.section("Recurrence");
  page.say(backwards ? "Split the routes by their first move:" : "Split the routes by their last move:");
  std::vector<std::string> terms;
  const Moves moves = question.moves.as_written();
  for (size_t i = 0; i < std::min(moves.size(), kMostTerms); ++i)
    terms.push_back(spell_term(question, moves[i], variables));
  show_sum(page, spell_state(spell_offset({}, question.board.axes, false), variables, &StateVariable::letter),
           terms, moves.size() - terms.size());
  std::vector<std::string> firsts;
  firsts.reserve(variables.size());
  for (const StateVariable& variable : variables) firsts.push_back(variable.first);
  page.say(fmt::format("{} adds 1 for the route of no moves{}. A cell {} has 0.",
                       backwards ? "An end" : "A start",
                       firsts.empty() ? "" : ", with " + joined(firsts, ", "),
                       question.rules.breaks > 0 ? "off the board" : "that is closed or off the board"));
  tell_fine_print(page, question);
  tell_reading(page, question, variables);
}

}  // namespace wc::explain
