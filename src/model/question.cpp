#include "model/question.hpp"

#include <algorithm>

#include "model/heading.hpp"
#include "model/window.hpp"

namespace wc {
namespace {

Ends named_ends(const std::vector<waycount::End>& named) {
  Ends ends;
  for (const waycount::End& end : named) {
    if (const Cell* cell = std::get_if<Cell>(&end)) {
      ends.cells.push_back(*cell);
      continue;
    }
    switch (std::get<waycount::Cells>(end)) {
      case waycount::Cells::any: ends.any = true; break;
      case waycount::Cells::last_row: ends.last_row = true; break;
      case waycount::Cells::last_col: ends.last_col = true; break;
    }
  }
  sort_distinct(ends.cells);
  return ends;
}

Ends default_ends(const Board& board, const std::vector<Cell>& marked, Cell corner) {
  if (board.stream && !board.stream->rows()) return {.awaits_marks = true};
  if (!marked.empty() || board.box.empty()) return {.cells = marked};
  return {.cells = {corner}};
}

void set_ends(Question& question, const Options& options) {
  const Board& board = question.board;
  question.start = named_ends(options.start);
  question.end = named_ends(options.end);
  if (question.start.last_row || question.start.last_col) {
    bad_input("--from takes a cell like 3,4 or any; last-row and last-col are for --to");
  }
  if (options.start.empty()) question.start = default_ends(board, board.marks.starts, Cell{});
  if (options.end.empty()) {
    question.end = board.unbounded ? Ends{.any = true} : default_ends(board, board.marks.ends, board.box.hi);
  }
}

void set_cost_rules(Rules& rules, const Board& board, const Options& options) {
  rules.budget = within(options.budget, "--budget", -kFar);
  rules.total = within(options.total, "--total", -kFar);
  rules.total_mod = within(options.total_mod, "--total-mod", 1);
  if (rules.total_mod) {
    rules.remainder = (rules.total.value_or(0) % *rules.total_mod + *rules.total_mod) % *rules.total_mod;
    rules.total.reset();
  }
  rules.cheapest = options.cheapest;
  rules.richest = options.richest;
  if (!board.costs && (rules.in_force() & (kBudget | kTotal | kTotalMod | kCheapest | kRichest)) != 0) {
    bad_input("--budget, --total, --total-mod, --cheapest and --richest need --costs");
  }
  if (board.costs && board.unbounded)
    bad_input("--costs gives each cell a cost, so it cannot go with --unbounded");
  if (board.costs && board.box != Box::of_size(board.costs->rows(), board.costs->cols())) {
    bad_input(
        "--costs has {} rows and {} columns, but the board has {} and {}{}; give one cost for each cell",
        board.costs->rows(), board.costs->cols(), board.box.rows(), board.box.cols(),
        board.axes == 3 ? ", and a third axis" : "");
  }
}

Rules rules_of(const Question& question, const Options& options) {
  if (options.steps && options.max_steps) bad_input("give --steps or --max-steps, not both");
  if (int{options.shortest} + int{options.cheapest} + int{options.richest} > 1) {
    bad_input("give only one of --shortest, --cheapest and --richest");
  }
  Rules rules;
  rules.stop_at_end = options.stop_at_end;
  rules.at_most = options.max_steps.has_value();
  rules.steps =
      rules.at_most ? within(options.max_steps, "--max-steps", 0) : within(options.steps, "--steps", 0);
  rules.hamiltonian = options.hamiltonian;
  rules.simple = options.hamiltonian || (options.simple && !question.heading);
  rules.breaks = within(options.breaks, "--breaks", 0).value_or(0);
  rules.max_turns = within(options.max_turns, "--max-turns", 0);
  rules.via = options.via;
  sort_distinct(rules.via);
  if (rules.via.size() > kMostVia)
    over_limit("--via: {} cells, but the limit is {}", rules.via.size(), kMostVia);
  rules.shortest = options.shortest;
  set_cost_rules(rules, question.board, options);
  return rules;
}

void set_series_along(Question& question, const Options& options) {
  if (!options.along || !options.terms)
    bad_input("--along and --terms go together, like --along 1,1 --terms 20");
  if (!question.start.is_single()) bad_input("--along needs a single start; give one --from");
  if (!options.end.empty() && !options.stop_at_end) bad_input("--along sets the ends itself; drop --to");
  if (*options.along == Cell{}) bad_input("--along must not be 0,0");
  question.task = Task::series_along;
  question.along = *options.along;
  question.terms = *within(options.terms, "--terms", 1);
  const Box& box = question.board.box;
  for (int axis = 0; axis < 3; ++axis) {
    const Int128 last = coordinate(question.start.cells[0], axis) +
                        Int128{question.terms - 1} * coordinate(question.along, axis);
    if (last < box.span(axis).lo || last > box.span(axis).hi) {
      bad_input("--terms {} along {} leaves the board; ask for fewer terms or a larger board", question.terms,
                spell(question.along, question.board.axes));
    }
  }
}

void set_task(Question& question, Verb verb, const Options& options) {
  if (verb == Verb::atlas) {
    question.task = options.of == waycount::Of::arrivals     ? Task::arrivals
                    : options.of == waycount::Of::departures ? Task::departures
                                                             : Task::traffic;
  } else if (verb == Verb::routes) {
    question.task = Task::routes;
    question.selection = selection_of(options);
    if (!question.arithmetic.is_exact()) bad_input("routes are listed exactly; drop --mod and --approx");
  } else if (verb == Verb::series && (options.along || options.terms)) {
    set_series_along(question, options);
  } else if (verb == Verb::series) {
    if (!options.steps) bad_input("a series needs --steps T, or --along dr,dc with --terms N");
    question.task = Task::series_by_steps;
    question.terms = *options.steps + 1;
  }
}

}  // namespace

unsigned Rules::in_force() const {
  const auto bit = [](bool set, RuleBit rule) { return set ? static_cast<unsigned>(rule) : 0U; };
  return bit(stop_at_end, kStopAtEnd) | bit(steps.has_value(), kSteps) | bit(simple, kSimple) |
         bit(hamiltonian, kHamiltonian) | bit(budget.has_value(), kBudget) | bit(total.has_value(), kTotal) |
         bit(total_mod.has_value(), kTotalMod) | bit(breaks > 0, kBreaks) |
         bit(max_turns.has_value(), kMaxTurns) | bit(!via.empty(), kVia) | bit(shortest, kShortest) |
         bit(cheapest, kCheapest) | bit(richest, kRichest);
}

Question make_question(Verb verb, Board board, const Options& options) {
  Question question;
  question.moves = parse_moves(options.moves);
  question.heading = heading_of(question.moves);
  question.board = std::move(board);
  if (question.moves.axes != question.board.axes) {
    bad_input("the moves have {} axes, but the board has {}; give moves like --moves \"{}\"",
              question.moves.axes, question.board.axes,
              question.board.axes == 3 ? "1,0,0 0,1,0 0,0,1" : "0,1 1,0");
  }
  sort_distinct(question.board.closed);
  question.arithmetic = arithmetic_of(options);
  set_ends(question, options);
  question.rules = rules_of(question, options);
  check_cells_inside(question, question.rules.via, question.board.box);
  set_task(question, verb, options);
  set_window(question);
  return question;
}

}  // namespace wc
