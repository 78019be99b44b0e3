// Each rule is a counter: a letter in the state, and what that letter was one move earlier.
#include <array>

#include "explain/sections.hpp"

namespace wc::explain {
namespace {

constexpr std::array<std::string_view, 3> kAxisLetters{"r", "c", "z"};
constexpr size_t kMostTerms = 16;

struct Counter {
  std::string letter;
  std::string meaning;
  std::string before;
  /// Its value for the route of no moves.
  std::string first;
  /// What it must be for the route to count; empty if anything will do.
  std::string last{};
};

std::vector<Counter> counters_of(const Question& question) {
  const Rules& rules = question.rules;
  std::vector<Counter> counters;
  if (rules.steps) {
    const bool each = question.task == Task::series_by_steps;
    counters.push_back({"t", "the number of moves", "t-1", "t = 0",
                        each ? "t = n" : fmt::format("t {} {}", rules.at_most ? "<=" : "=", *rules.steps)});
  }
  if (rules.budget || rules.total) {
    std::vector<std::string> tests;
    if (rules.budget) tests.push_back(fmt::format("s <= {}", *rules.budget));
    if (rules.total) tests.push_back(fmt::format("s = {}", *rules.total));
    counters.push_back(
        {"s", "the sum of the costs", "s-cost(r,c)", "s = its cost", joined(tests, " and ")});
  }
  if (const auto modulus = rules.total_mod) {
    counters.push_back({"m", fmt::format("the sum of the costs, modulo {}", *modulus),
                        fmt::format("(m-cost(r,c)) mod {}", *modulus),
                        fmt::format("m = its cost mod {}", *modulus),
                        fmt::format("m = {}", rules.remainder)});
  }
  if (rules.breaks > 0) {
    counters.push_back({"b", "how many closed cells were stood on",
                        question.board.axes == 3 ? "b-closed(r,c,z)" : "b-closed(r,c)",
                        "b = 1 if it is closed and else 0", fmt::format("b <= {}", rules.breaks)});
  }
  if (rules.max_turns) {
    counters.push_back({"d",
                        question.task == Task::departures ? "the direction of the first move"
                                                          : "the direction of the last move",
                        "e", "no direction"});
    counters.push_back(
        {"k", "the number of turns", "k-turn(e,d)", "k = 0", fmt::format("k <= {}", *rules.max_turns)});
  }
  if (rules.simple) {
    const std::string last = rules.hamiltonian    ? "every open cell in V"
                             : !rules.via.empty() ? "the via cells in V"
                                                  : "";
    counters.push_back({"V", "the set of cells visited", "V-{here}", "V = {here}", last});
  } else if (!rules.via.empty()) {
    counters.push_back({"V", "the set of via cells visited", "U", "V = {here} on a via cell and else empty",
                        "every via cell in V"});
  }
  return counters;
}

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

std::string spell_state(std::string place, const std::vector<Counter>& counters, std::string Counter::*part) {
  for (const Counter& counter : counters) place += ", " + counter.*part;
  return "ways(" + place + ")";
}

std::string spell_term(const Question& question, const Move& move, const std::vector<Counter>& counters) {
  const int axes = question.board.axes;
  const Rules& rules = question.rules;
  const Cell step = question.task == Task::departures ? move.step : -move.step;
  std::vector<std::string> ranges;
  if (move.ray) ranges.emplace_back("j >= 1");
  // Staying in place keeps the direction.
  std::vector<Counter> own = counters;
  const bool heads = rules.max_turns && move.step != Cell{};
  for (Counter& counter : own) {
    if (!heads && (counter.letter == "d" || counter.letter == "k")) counter.before = counter.letter;
  }
  if (heads) ranges.emplace_back("e");
  if (!rules.via.empty() && !rules.simple) ranges.emplace_back("U");
  std::string term = spell_state(spell_offset(step, axes, move.ray), own, &Counter::before);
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
  const Rules& rules = question.rules;
  if (question.moves.has_rays()) {
    page.say(
        "A sum over j follows a ray, and stops at a closed cell. Kept as a running total, it costs one "
        "addition a cell.");
  }
  if (rules.max_turns) page.say("turn(e,d) is 1 when e is a direction other than d, and else 0.");
  if (!rules.via.empty() && !rules.simple) {
    page.say("U is V on other cells. On a via cell, which must be in V, U is V with or without it.");
  }
  if (rules.stop_at_end) page.say("No move leaves an end, so those terms are left out.");
  if (rules.shortest || rules.cheapest || rules.richest) {
    const std::string_view added = !rules.shortest               ? "this cell's cost"
                                   : question.moves.has_guards() ? "the move's length, 1 or exactly sqrt(2)"
                                                                 : "1";
    page.say(fmt::format(
        "Each state also has a best {0}: the {1}, over its terms, of the term's best {0} plus {2}. "
        "Only the terms that reach it are added.",
        rules.shortest ? "length" : "cost", rules.richest ? "greatest" : "least", added));
  }
}

void tell_reading(Page& page, const Question& question, const std::vector<Counter>& counters) {
  std::vector<std::string> tests;
  for (const Counter& counter : counters) {
    if (!counter.last.empty()) tests.push_back(counter.last);
  }
  const bool best = (question.rules.in_force() & (kShortest | kCheapest | kRichest)) != 0;
  const std::string value =
      counters.empty() ? "ways"
                       : fmt::format("the sum of ways over the {}states with {},", best ? "best of the " : "",
                                     tests.empty() ? "any V" : joined(tests, " and "));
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
          "The same recurrence, run backwards from the end, counts the ways on from each state. The "
          "visits to a state are the ways to it times the ways on, and a cell adds up its states.");
    case Task::routes:
      return page.say(
          "The same recurrence, run backwards from the end, counts the ways on from each state. "
          "Route number K takes the first move with more than K ways on, after subtracting from K "
          "the ways of the moves it passes over. A sample draws K uniformly.");
  }
}

}  // namespace

void tell_state(Page& page, const Question& question) {
  const std::vector<Counter> counters = counters_of(question);
  const std::string cell = spell_offset({}, question.board.axes, false);
  const std::string_view span =
      question.task == Task::departures ? "from it to the end" : "from the start to it";
  page.section("State");
  if (counters.empty()) {
    return page.say(
        fmt::format("A cell ({0}) and nothing more, since how a route came there has no effect on how "
                    "it may go on. ways({0}) counts the routes {1}.",
                    cell, span));
  }
  std::vector<std::vector<std::string>> rows{{cell, "the cell"}};
  for (const Counter& counter : counters) rows.push_back({counter.letter, counter.meaning});
  page.say("A cell is not enough, because the rules depend on the rest of the route:");
  page.table(rows, 2);
  page.say(fmt::format(
      "{} counts the routes {} with those values.", spell_state(cell, counters, &Counter::letter),
      question.task == Task::departures ? "from the cell to the end" : "from the start to the cell"));
}

void tell_recurrence(Page& page, const Question& question) {
  const std::vector<Counter> counters = counters_of(question);
  const bool backwards = question.task == Task::departures;
  page.section("Recurrence");
  page.say(backwards ? "Split the routes by their first move:" : "Split the routes by their last move:");
  std::vector<std::string> terms;
  for (size_t i = 0; i < std::min(question.moves.size(), kMostTerms); ++i) {
    terms.push_back(spell_term(question, question.moves[i], counters));
  }
  show_sum(page, spell_state(spell_offset({}, question.board.axes, false), counters, &Counter::letter), terms,
           question.moves.size() - terms.size());
  std::vector<std::string> firsts;
  firsts.reserve(counters.size());
  for (const Counter& counter : counters) firsts.push_back(counter.first);
  page.say(fmt::format("{} adds 1 for the route of no moves{}. A cell {} has 0.",
                       backwards ? "An end" : "A start",
                       firsts.empty() ? "" : ", with " + joined(firsts, ", "),
                       question.rules.breaks > 0 ? "off the board" : "that is closed or off the board"));
  tell_fine_print(page, question);
  tell_reading(page, question, counters);
}

}  // namespace wc::explain
