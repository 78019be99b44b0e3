#include "model/question.hpp"

#include <algorithm>

#include "model/condition.hpp"
#include "model/digest.hpp"
#include "model/ends.hpp"
#include "model/heading.hpp"
#include "model/move_parser.hpp"
#include "model/window.hpp"
#include "model/wrapping.hpp"

namespace wc {
namespace {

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
  if (!board.costs && options.move_cost.empty() &&
      (rules.in_force() & (kBudget | kTotal | kTotalMod | kCheapest | kRichest)) != 0) {
    bad_input("--budget, --total, --total-mod, --cheapest and --richest need --costs or --move-cost");
  }
}

void check_one_for_each_cell(const Board& board, const Box& table, std::string_view noun) {
  if (board.unbounded) bad_input("--{0}s gives each cell a {0}, so it cannot go with --unbounded", noun);
  if (board.box == table) return;
  bad_input(
      "--{0}s has {1} rows and {2} columns, but the board has {3} and {4}{5}; give one {0} for each cell",
      noun, table.rows(), table.cols(), board.box.rows(), board.box.cols(),
      board.axes == 3 ? ", and a third axis" : "");
}

bool has_expressions(const Board& board, const Options& options) {
  return board.where || !options.let.empty() || !options.allow.empty() || !options.accept.empty() ||
         !(options.move_cost + options.weight + options.by + options.sum + options.mean).empty() ||
         !options.start_where.empty() || !options.end_where.empty();
}

void set_board(Board& board, const Options& options) {
  if (board.costs)
    check_one_for_each_cell(board, Box::of_size(board.costs->rows(), board.costs->cols()), "cost");
  if (board.values) check_one_for_each_cell(board, board.values->box(), "value");
  if (!board.values && board.costs && has_expressions(board, options))
    board.values = std::make_shared<const CellValues>(board.costs);
  sort_distinct(board.closed);
  board.walls.sort();
  for (const Wall& wall : board.walls.listed) {
    if (wall.a == wall.b)
      bad_input("a wall parts two cells, but {0}:{0} names one; to close it, give {0} alone",
                board.name(wall.a));
  }
  if (board.wraps() && board.unbounded)
    bad_input("an unbounded board has no sides to wrap; give --size, or drop --wrap");
  if (!board.where) return;
  board.region = std::make_shared<const Region>(
      region_of(parse_list("--where", *board.where, board.scope()), board.values));
}

// A condition on the move alone shrinks the move set. That may leave moves that cannot cycle.
void set_moves(Question& question, const MoveItems& items, OwnRules& own, Context& context) {
  if (items.axes != question.board.axes) {
    bad_input("the moves have {} axes, but the board has {}; give moves like --moves \"{}\"", items.axes,
              question.board.axes, question.board.axes == 3 ? "1,0,0 0,1,0 0,0,1" : "0,1 1,0");
  }
  const auto is_on_move = [](const expr::Node& test) { return test.reads_only(expr::kMove); };
  std::vector<expr::Node> tests;
  std::ranges::copy_if(own.allow, std::back_inserter(tests), is_on_move);
  const expr::Node filter = combined(expr::Op::all, std::move(tests));
  WrittenOut written =
      write_out(items, room_for_jumps(question.board), filter.args.empty() ? nullptr : &filter, context);
  if (written.filter_is_spent) std::erase_if(own.allow, is_on_move);
  question.moves = std::move(written.moves);
  if (question.moves.size() == 0) {
    // Engines count on a move, so they get one that is never allowed.
    question.moves.list.push_back({{1, 0}});
    own.allow.insert(own.allow.begin(), expr::constant(0));
  }
}

void check_moves_suit_board(const Question& question) {
  const Board& board = question.board;
  if (board.wraps() && question.moves.has_rays())
    bad_input(
        "a ray would go round a wrapped board for ever; give --moves jumps, like 0,1..7, or drop --wrap");
  for (const Move& move : question.moves) {
    if (!board.walls.maze || (dot(move.step, move.step) <= 1 && move.extent == Cell{})) continue;
    bad_input(
        "--moves: in a maze, moves run along rows and columns, one room at a time or as rays, and {} does "
        "not; use four, rook or right-down",
        spell(move, 2));
  }
}

// `t <= 9` is --max-steps 9, which bounds an unbounded board and gives the stencil its clock.
void take_limit_on_steps(Question& question, OwnRules& own) {
  Rules& rules = question.rules;
  for (std::vector<expr::Node>* tests : {&own.accept, &own.allow}) {
    std::erase_if(*tests, [&](const expr::Node& test) {
      const std::optional<UpperLimit> limit = limit_in(test);
      if (rules.steps || !limit || limit->subject->op != expr::Op::time || limit->subject->is_previous ||
          !Span{0, kFar}.contains(limit->most) || (limit->is_exact && tests == &own.allow))
        return false;
      rules.steps = limit->most;
      rules.at_most = !limit->is_exact;
      return true;
    });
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
  rules.cycles = options.cycles;
  rules.simple = options.cycles || options.hamiltonian || (options.simple && !question.heading);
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
  if (!(options.end.empty() && options.end_where.empty()) && !options.stop_at_end)
    bad_input("--along sets the ends itself; drop --to");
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
    if (!options.steps) bad_input("a series needs --steps T, --along dr,dc with --terms N, or --n A..B");
    question.task = Task::series_by_steps;
    question.terms = *options.steps + 1;
  }
}

// The cell of a test like `r = 3 and c = 4`.
std::optional<Cell> only_cell_of(const expr::Node& test, int axes) {
  if (test.op != expr::Op::all || std::ssize(test.args) != axes) return {};
  Cell cell;
  unsigned seen = 0;
  for (const expr::Node& part : test.args) {
    const std::optional<UpperLimit> limit = limit_in(part);
    if (!limit || !limit->is_exact || limit->subject->op != expr::Op::coordinate ||
        limit->subject->is_previous)
      return {};
    coordinate(cell, limit->subject->index) = limit->most - limit->subject->number;
    seen |= 1U << limit->subject->index;
  }
  return std::popcount(seen) == axes ? std::optional(cell) : std::nullopt;
}

// `--accept 'max(r = 3 and c = 4)'` is `--via 3,4`, which needs no mask over the whole board.
void take_required_cells(Question& question, OwnRules& own) {
  std::vector<Cell>& via = question.rules.via;
  if (own.accept.size() != 1 || own.accept[0].op != expr::Op::total_max || own.accept[0].is_previous ||
      !via.empty() || question.board.unbounded)
    return;
  const std::optional<Cell> cell = only_cell_of(own.accept[0].args[0], question.board.axes);
  if (!cell || !question.board.box.contains(*cell)) return;
  via.push_back(*cell);
  own.accept.clear();
}

void set_cycles(Question& question, const OwnRules& own, const Options& options) {
  if (!(options.start.empty() && options.start_where.empty() && options.end.empty() &&
        options.end_where.empty()))
    bad_input(
        "a cycle has no ends, so --cycles takes no --from or --to; --via names a cell that it must pass");
  if (!own.empty() || !question.rules.only(kClosedRoutes | kSimple | kHamiltonian | kVia | kSteps))
    bad_input(
        "--cycles is built only with --hamiltonian, --via, --steps and --max-steps; drop the other rules");
  if (question.task == Task::departures || question.task == Task::series_along)
    bad_input("a cycle has no ends, so the only atlas is --of traffic, and a series goes by --steps or --n");
  if (question.task == Task::arrivals) question.task = Task::traffic;
  const std::vector<Cell>& via = question.rules.via;
  if (question.board.unbounded && (via.empty() || !question.rules.steps))
    bad_input("an unbounded board has no end of cycles; give --via 0,0 with --steps or --max-steps");
  question.start = question.end = via.empty() ? Ends{.any = true} : Ends{.cells = {via[0]}};
}

void set_statistic(Question& question, const OwnRules& own, const Options& options) {
  if (own.reads_choices() && question.board.unbounded && question.moves.has_rays())
    bad_input("--weight: on an unbounded board a ray leaves no end of choices; give a --size");
  question.statistic = !options.by.empty()    ? Statistic::by
                       : !options.sum.empty() ? Statistic::sum
                       : options.mean.empty() ? Statistic::none
                                              : Statistic::mean;
  if (question.statistic == Statistic::by && is_atlas(question.task))
    bad_input("--by is not built for an atlas; it goes with count, series and draw");
  if (question.statistic != Statistic::none &&
      (question.task == Task::traffic || question.task == Task::routes))
    bad_input("--by, --sum and --mean are not built for {}",
              question.task == Task::routes ? "routes" : "traffic");
}

}  // namespace

unsigned Rules::in_force() const {
  const auto bit = [](bool set, RuleBit rule) { return set ? static_cast<unsigned>(rule) : 0U; };
  return bit(stop_at_end, kStopAtEnd) | bit(steps.has_value(), kSteps) | bit(simple, kSimple) |
         bit(hamiltonian, kHamiltonian) | bit(budget.has_value(), kBudget) | bit(total.has_value(), kTotal) |
         bit(total_mod || total_xor, kTotalMod) | bit(breaks > 0, kBreaks) |
         bit(max_turns.has_value(), kMaxTurns) | bit(!via.empty(), kVia) | bit(shortest, kShortest) |
         bit(cheapest, kCheapest) | bit(richest, kRichest) | bit(own != nullptr, kOwnRules) |
         bit(cycles, kClosedRoutes);
}

bool needs_whole_board(const Board& board, const Options& options) {
  const auto is_edge = [](const waycount::End& end, bool starts) {
    const auto* cells = std::get_if<waycount::Cells>(&end);
    return cells != nullptr && *cells > (starts ? waycount::Cells::any : waycount::Cells::last_col);
  };
  return options.cycles || !options.journal.empty() || board.costs || board.values || !board.walls.empty() ||
         board.wraps() || has_expressions({}, options) || expr::mentions(options.moves, "H") ||
         (board.where &&
          (expr::mentions(*board.where, "H") ||
           region_of(parse_list("--where", *board.where, board.scope()), {}).sieve() != nullptr)) ||
         std::ranges::any_of(options.start, [&](const auto& end) { return is_edge(end, true); }) ||
         std::ranges::any_of(options.end, [&](const auto& end) { return is_edge(end, false); });
}

Question make_question(Verb verb, Board board, const Options& options, Context& context) {
  const uint64_t digest = options.journal.empty() ? 0 : digest_of(verb, board, options, context);
  Question question;
  question.board = std::move(board);
  const MoveItems items = parse_move_items(options.moves, question.board.scope());
  set_board(question.board, options);
  OwnRules own = parse_own_rules(options, question.board.scope(), items.names);
  set_moves(question, items, own, context);
  check_moves_suit_board(question);
  question.moves = wrapped(question.moves, question.board);
  question.heading = heading_of(question.moves);
  question.arithmetic = arithmetic_of(options);
  const EndConditions conditions = set_ends(question, options);
  question.rules = rules_of(question, options);
  question.rules.own_phrases = phrases_of_own_rules(options);
  check_cells_inside(question, question.rules.via, question.board.box);
  set_task(question, verb, options);
  set_statistic(question, own, options);
  take_limit_on_steps(question, own);
  take_required_cells(question, own);
  if (options.cycles) set_cycles(question, own, options);
  question.digest = digest;
  // The window must know whether there are more rules.
  if (!own.empty()) question.rules.own = std::make_shared<const OwnRules>(own);
  set_window(question);
  if (Sieve* const sieve = question.board.region ? question.board.region->sieve() : nullptr) {
    if (question.board.where) sieve->tabulate(question.window, context);
    if (sieve->may_fail(question.window)) own.on_every_cell = sieve->condition();
  }
  list_ends(question, conditions, own, context);
  if (!own.empty()) question.rules.own = std::make_shared<const OwnRules>(std::move(own));
  return question;
}

Question make_question(Verb verb, Board board, const Options& options) {
  Context context;
  return make_question(verb, std::move(board), options, context);
}

}  // namespace wc
