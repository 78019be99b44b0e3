// Shortest routes: distances first, then counts only along the moves that keep to them.
#include "engines/shortest/shortest.hpp"

#include <cmath>
#include <numeric>

#include "engines/shortest/router.hpp"
#include "engines/stencil/stencil.hpp"
#include "model/reach.hpp"

namespace wc::shortest {
namespace {

// On a larger board, a count first tries the part near its ends.
constexpr double kCellsToSearchAtOnce = 1 << 22;

Answer solve_in(const Box& box, const System& system, Context& context) {
  // The search checks its own limit, but only after the tape has been filled.
  if (const double cells = cells_on_board(system.board, box); cells > 2 * kMostPositions)
    refuse_search(cells);
  const auto tape = steps::Tape::plain(system, box, context);
  return Router(system, tape, context).solve(system.start, system.end);
}

Box box_within(const System& system, int64_t moves) {
  const steps::Walks walks = steps::walks_of(system, system.task, moves, true);
  return steps::Cone(walks).box({0, walks.steps});
}

bool may_be_open(const Board& board, const Ends& ends) {
  return !ends.is_listed() || std::ranges::any_of(ends.cells, [&](Cell cell) { return board.is_open(cell); });
}

bool may_lie_in(const Box& box, const Ends& ends) {
  return !ends.is_listed() || std::ranges::any_of(ends.cells, [&](Cell cell) { return box.contains(cell); });
}

// As a bishop keeps to its colour: along some direction, every move is a multiple of what the ends' gap is
// not.
bool ends_differ_in_colour(const System& system) {
  if (!system.start.is_single() || !system.end.is_single()) return false;
  const Cell gap = system.end.cells[0] - system.start.cells[0];
  bool differ = false;
  for_each_cell({{0, -1, -1}, {1, 1, 1}}, [&](Cell normal) {
    int64_t common = 0;
    for (const Move& move : system.moves)
      common = std::gcd(common, static_cast<int64_t>(dot(normal, move.step)));
    differ = differ || (common == 0 ? dot(normal, gap) : dot(normal, gap) % common) != 0;
  });
  return differ;
}

// No move is shorter than 1. So if the box of the routes of at most t moves holds one of length at most t,
// it holds all the shortest.
Answer count_in_growing_boxes(const System& system, const Box& whole, Context& context) {
  if (!may_be_open(system.board, system.start) || !may_be_open(system.board, system.end) ||
      ends_differ_in_colour(system)) {
    return solve_in({}, system, context);
  }
  for (int64_t moves = 1;;) {
    const Box box = box_within(system, moves);
    const bool holds_ends = may_lie_in(box, system.start) && may_lie_in(box, system.end);
    Answer answer = solve_in(holds_ends ? box : Box{}, system, context);
    if (box == whole || (answer.length && !(Length{moves, 0} < *answer.length))) return answer;
    moves =
        std::min(system.rules.steps.value_or(kFar),
                 answer.length ? static_cast<int64_t>(answer.length->value()) + 2 : moves + moves / 4 + 1);
  }
}

// A shortest route repeats no cell, so it is simple. Without diagonals, its length is its number of moves.
bool carries_rules(const System& system) {
  const Rules& rules = system.rules;
  const bool limits_length = rules.at_most && !system.moves.has_guards();
  return rules.shortest && rules.only(kShortest | kStopAtEnd | kSimple | (limits_length ? kSteps : 0U));
}

std::optional<Estimate> assess(const System& system, const Context& /*context*/) {
  if (!carries_rules(system) || system.task == Task::routes || system.task == Task::series_by_steps ||
      (system.moves.has_rays() && system.moves.has_guards())) {
    return {};
  }
  const Box box = system.reach;
  const double cells = cells_on_board(system.board, box);
  const double answer = system.numbers() * Numbers::bytes_each(system.arithmetic);
  const double longest =
      std::min(box.volume(), static_cast<double>(system.rules.steps.value_or(kFar)) + 64);
  const double digit_bytes = system.arithmetic.is_exact()
                                 ? 48 + longest * std::log2(steps::growth_per_step(system.moves, box)) / 8
                                 : 0;
  return Estimate{
      .seconds = 3e-6 + cells * (4e-8 + (system.moves.has_rays() ? 4e-8 : 4e-9) *
                                            static_cast<double>(system.moves.size())),
      .bytes = answer + 16384 + steps::most_positions(system.moves, box) * (300 + 3 * digit_bytes),
      .least_bytes = answer};
}

Answer run(const System& system, Context& context) {
  const Box whole = box_within(system, system.rules.steps.value_or(kFar));
  const bool large = whole.volume() > kCellsToSearchAtOnce || context.eager();
  if (large && system.task == Task::count) return count_in_growing_boxes(system, whole, context);
  return solve_in(whole, system, context);
}

}  // namespace

const Engine kShortestRoutes{
    "shortest",
    "--shortest, with no other rules but --stop-at-end, --simple and, unless the moves are octile, "
    "--max-steps",
    "Finds exact distances by a search that keeps every tie, then adds up routes only along the moves that "
    "keep to those distances.",
    assess, run};

}  // namespace wc::shortest
