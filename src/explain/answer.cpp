// The count when it comes quickly. When it is infinite: the cycle on the board, and what to ask instead.
#include <map>

#include "explain/sections.hpp"
#include "io/output/reply_writer.hpp"
#include "plan/brief.hpp"

namespace wc::explain {
namespace {

constexpr int64_t kSideOfDrawing = 12;
constexpr size_t kMostCycleCellsNamed = 24;

void draw_cycle(Page& page, const Question& question, const Route& cycle) {
  const Board& board = question.board;
  Box part = question.window;
  for (const int axis : {0, 1}) {
    const Span all = part.span(axis);
    const int64_t first = std::max(
        all.lo, std::min(coordinate(cycle[0], axis) - kSideOfDrawing / 2, all.hi - kSideOfDrawing + 1));
    coordinate(part.lo, axis) = first;
    coordinate(part.hi, axis) = std::min(all.hi, first + kSideOfDrawing - 1);
  }
  std::map<Cell, size_t> places;
  for (size_t i = 0; i < cycle.size(); ++i) places.try_emplace(cycle[i], i + 1);
  part.lo.z = part.hi.z = cycle[0].z;
  page.say(fmt::format("Its cells are numbered in order{}:",
                       part == question.window ? ""
                                               : fmt::format(", on the part from {} to {}",
                                                             board.name(part.lo), board.name(part.hi))));
  std::vector<std::vector<std::string>> rows;
  const auto is_at = [&](const Ends& ends, Cell cell) { return !ends.any && ends.contains(cell, board.box); };
  for_each_cell(part, [&](Cell cell) {
    if (cell.col == part.lo.col) rows.emplace_back();
    std::string symbol =
        std::string(is_at(question.start, cell) ? "S" : "") + (is_at(question.end, cell) ? "E" : "");
    if (places.contains(cell)) symbol += std::to_string(places[cell]);
    rows.back().push_back(!symbol.empty()        ? symbol
                          : board.is_open(cell)  ? "."
                          : board.on_board(cell) ? "#"
                                                 : "");
  });
  page.table(rows);
}

// A number of moves that some route has, with room to go once round the cycle.
int64_t steps_to_suggest(const Subject& subject, const Route& cycle, Context& context) {
  // Where no search is quick, the way along the axes is a fair guess.
  const Question& question = subject.question;
  const bool single = question.start.is_single() && question.end.is_single();
  const Cell apart = single ? question.end.cells[0] - question.start.cells[0] : Cell{};
  int64_t steps = std::min(kFar, std::abs(apart.row) + std::abs(apart.col) + std::abs(apart.z) + 10);
  if (subject.board.stream) return steps;
  plan::briefly(context, [&](Context& brief) {
    Options options = subject.options;
    options.shortest = true;
    options.cheapest = options.richest = false;
    const auto length =
        plan::solve_if_quick(make_question(Verb::count, subject.board, options, brief), brief).length;
    if (length) steps = length->steps() + std::max<int64_t>(0, std::ssize(cycle) - 1);
  });
  return steps;
}

void suggest_finite(Page& page, const Subject& subject, const Route& cycle, Explanation& explanation,
                    Context& context) {
  const int64_t steps = steps_to_suggest(subject, cycle, context);
  std::vector<std::string>& finite = explanation.finite;
  if (!subject.options.cheapest && !subject.options.richest) finite.emplace_back("--shortest");
  finite.push_back(fmt::format("--steps {}", steps));
  finite.push_back(fmt::format("--max-steps {}", steps));
  finite.emplace_back("--simple");
  page.section("Finite questions");
  for (const std::string& option : finite) page.show(subject.command + " " + option);
}

std::string spell_count(const Question& question, const Answer& answer) {
  constexpr size_t kMostDigits = 60;
  constexpr size_t kMostBins = 12;
  std::string count = answer.count.to_string();
  if (question.statistic == Statistic::by) {
    std::vector<std::string> bins;
    for (size_t i = 0; i < std::min(answer.bins.size(), kMostBins); ++i)
      bins.push_back(fmt::format("{} for the value {}",
                                 spell_briefly(answer.numbers.at(i), question.arithmetic),
                                 answer.bins[i].value));
    count = bins.empty() ? "No route" : joined(bins, ", ") + (answer.bins.size() > kMostBins ? ", ..." : "");
  } else if (count.size() > kMostDigits && answer.count.is_fraction()) {
    count = "About " + spell_briefly(answer.count, question.arithmetic);
  } else if (count.size() > kMostDigits) {
    count = fmt::format("About {}, a number of {} digits", spell_briefly(answer.count, question.arithmetic),
                        count.size());
  }
  if (answer.length) count += ", of " + spell_amount(answer.length->steps(), "move");
  if (answer.cost) count += fmt::format(", of cost {}", *answer.cost);
  return count;
}

}  // namespace

void tell_answer(Page& page, const Subject& subject, Explanation& explanation, Context& context) {
  const bool counts = subject.verb == Verb::count || subject.verb == Verb::routes;
  const bool doubtful = may_be_infinite(subject.question);
  const bool is_weighted = !subject.options.weight.empty();
  std::optional<Answer> answer;
  if (!subject.board.stream && (counts || doubtful)) {
    plan::briefly(context, [&](Context& brief) {
      answer = plan::solve_if_quick(
          counts ? make_question(Verb::count, subject.board, subject.options, brief) : subject.question,
          brief);
    });
  }
  if (is_weighted && doubtful && (!answer || !counts || !answer->cycle.empty())) {
    page.section("Cycle");
    page.say(!answer ? "Where routes can go round a cycle, the answer is the sum of an infinite series, or "
                       "infinite if that does not converge."
             : answer->cycle.empty()
                 ? "The weights of longer routes fall fast enough, so every number is finite."
                 : "The weights of the routes that go round cycles add up to no finite sum.");
  } else if (answer && !answer->cycle.empty()) {
    Route named = answer->cycle;
    named.resize(std::min(named.size(), kMostCycleCellsNamed));
    page.section("Cycle");
    page.say(fmt::format("There are infinitely many routes: one can go round {}{} any number of times.",
                         io::spell_route(named, subject.board),
                         named.size() < answer->cycle.size() ? " ..." : ""));
    draw_cycle(page, subject.question, answer->cycle);
    suggest_finite(page, subject, answer->cycle, explanation, context);
  } else if (answer && counts) {
    const Statistic statistic = subject.question.statistic;
    page.section(statistic == Statistic::mean ? "Mean" : statistic == Statistic::sum ? "Sum" : "Count");
    page.say(spell_count(subject.question, *answer));
    if (doubtful && !answer->count.is_infinite())
      page.say(is_weighted ? "It is finite, because the weights of longer routes fall fast enough."
                           : "It is finite, because no cycle lies on a route.");
  } else if (doubtful) {
    page.section("Cycle");
    page.say(answer ? "None lies on a route, so every number is finite."
                    : "The board is too large to search for one in a moment. If one lies on a route, the "
                      "answer is infinite.");
    if (!answer) suggest_finite(page, subject, {}, explanation, context);
  }
}

}  // namespace wc::explain
