#include "explain/explain.hpp"

#include "explain/sections.hpp"
#include "rules/rule.hpp"

namespace wc::explain {
namespace {

std::string spell_board(const Board& board) {
  if (board.unbounded) return "the unbounded lattice";
  if (board.stream && !board.stream->rows()) return fmt::format("a board {} wide", board.box.cols());
  return fmt::format("{}a board of {} cells{}", board.is_shaped() ? "part of " : "",
                     io::spell_size(board.box, board.axes), io::spell_walls_and_wraps(board));
}

std::string spell_task(const Question& question) {
  if (question.rules.cycles) {
    return question.task == Task::traffic  ? "For each cell, count the cycles through it"
           : question.task == Task::routes ? "Give cycles"
           : question.task == Task::count
               ? "Count the cycles"
               : fmt::format("For each n up to {}, count the cycles of n moves", question.terms - 1);
  }
  const std::string start = io::spell_ends(question.start, question.board, "the start");
  const std::string end = io::spell_ends(question.end, question.board);
  switch (question.task) {
    case Task::arrivals: return fmt::format("For each cell, count the routes from {} to it", start);
    case Task::departures: return fmt::format("For each cell, count the routes from it to {}", end);
    case Task::traffic:
      return fmt::format("For each cell, count its visits by the routes from {} to {}", start, end);
    case Task::series_by_steps:
      return fmt::format("For each n up to {}, count the routes of n moves from {} to {}", question.terms - 1,
                         start, end);
    case Task::series_along:
      return fmt::format("For each n below {}, count the routes from {} to the cell n times {} further",
                         question.terms, start, spell(question.along, question.board.axes));
    case Task::routes: return fmt::format("Give routes from {} to {}", start, end);
    default: return fmt::format("Count the routes from {} to {}", start, end);
  }
}

void tell_question(Page& page, const Subject& subject) {
  const Question& question = subject.question;
  page.section("Question");
  if (const std::optional<Span> range = subject.n_range)
    page.say(fmt::format("One count for each n from {0} to {1}. This is the one for n = {1}.", range->lo,
                         range->hi));
  page.say(fmt::format("{}, on {}{}.", spell_task(question), spell_board(question.board),
                       spell_arithmetic(question.arithmetic)));
  const Options& options = subject.options;
  if (!options.by.empty())
    page.say(
        fmt::format("Count them apart for each value that {} has at their end.", io::shortened(options.by)));
  if (!options.sum.empty() || !options.mean.empty())
    page.say(fmt::format("Give the {} of {} at their end, over those routes.",
                         options.sum.empty() ? "mean" : "sum", io::shortened(options.sum + options.mean)));
  std::vector<std::string> moves;
  constexpr size_t kMostMovesSpelt = 32;
  const Moves written = question.moves.as_written();
  for (const Move& move : std::span(written.list).first(std::min(written.size(), kMostMovesSpelt))) {
    const bool is_named = move.name != 0 && subject.options.moves.find('=') != std::string::npos;
    moves.push_back((is_named ? std::string{move.name, '='} : "") + spell(move, question.moves.axes));
  }
  const std::string named = io::shortened(subject.options.moves);
  const std::string listed = io::shortened(joined(moves, " "));
  page.say("Moves: " +
           (named == listed || question.moves.has_guards() ? named : named + ", that is " + listed));
  if (const auto rules = describe_rules(question).phrases; !rules.empty())
    page.say("Rules: " + joined(rules, "; "));
  if (subject.options.simple && !question.rules.simple) {
    page.say("--simple changes nothing, since these moves never return to a cell.");
  }
  if (question.board.unbounded && !question.window.empty()) {
    page.say(fmt::format("Every route that counts stays between {} and {}.",
                         question.board.name(question.window.lo), question.board.name(question.window.hi)));
  }
}

void tell_cycles(Page& page, const Subject& subject) {
  if (subject.cell)
    bad_input(
        "--cell shows a sum over the moves into a cell, and cycles have none; atlas gives the cycles through "
        "each cell");
  page.section("Cycles");
  page.say(
      "A cycle is a closed route of three cells or more that repeats no cell. Two are the same if they link "
      "the same pairs of cells, whatever their first cell and direction.");
  page.say(
      "So each is taken from its first cell in reading order. The rest of it is a simple route through later "
      "cells, from one neighbour of that cell to another. If it can be walked both ways, it goes to the "
      "earlier neighbour first.");
}

}  // namespace

Explanation explanation_of(const Subject& subject, Context& context) {
  Explanation explanation;
  // First, because it throws for a question that no engine answers.
  Page method;
  tell_method(method, subject, explanation, context);
  tell_memory(method, subject, context);

  Page page;
  tell_question(page, subject);
  if (subject.question.rules.cycles) {
    tell_cycles(page, subject);
  } else {
    tell_state(page, subject.question);
    tell_recurrence(page, subject.question);
    tell_fill_order(page, subject.question);
  }
  if (!subject.board.stream) tell_table(page, subject, context);
  tell_cell(page, subject, context);
  tell_answer(page, subject, explanation, context);
  explanation.text = page.text() + "\n" + method.text();
  return explanation;
}

}  // namespace wc::explain
