// A cell on a route is a start plus some moves, and an end less some moves, with no more moves in all than
// the rules allow; and it is in the region. With fractions of moves allowed, that is a linear program, and
// its extremes on each axis bound the route.
#include "model/window.hpp"

#include <algorithm>

#include "model/linear_program.hpp"
#include "model/out_of_reach.hpp"
#include "model/region.hpp"
#include "model/scout.hpp"

namespace wc {
namespace {

// On a smaller box, the linear programs would take longer than they could save.
constexpr double kVastVolume = 1 << 26;
// The entries of all the programs of one question, which keeps the worst of them near a second.
constexpr size_t kMostEntries = 1 << 17;
constexpr size_t kMostPieces = 256;

// What is known of the routes. An empty optional knows nothing.
struct Reach {
  std::optional<Box> from{};
  std::optional<Box> to{};
  std::optional<int64_t> steps{};
  Polyhedron fence{};
};

Integer integer_of(Int128 value) {
  return (Integer(static_cast<int64_t>(value >> 64)) << 64) + static_cast<uint64_t>(value);
}

Cell unit_on(int axis, int64_t sign) {
  Cell unit;
  coordinate(unit, axis) = sign;
  return unit;
}

Box hull_of(const Box& a, const Box& b) {
  if (a.empty() || b.empty()) return a.empty() ? b : a;
  return Ends{.cells = {a.lo, a.hi, b.lo, b.hi}}.bounds(a);
}

// The variables: each coordinate as a difference of two, then how often each move is made before the
// cell, and after it.
LinearProgram program_of(const Moves& moves, const Reach& reach, const Polyhedron& piece) {
  const size_t before = 2 * moves.axes;
  const size_t after = before + moves.size();
  const size_t variables = after + moves.size();
  std::vector<LinearProgram::Constraint> constraints;
  const auto add_side = [&](const HalfSpace& side) -> std::vector<Integer>& {
    std::vector<Integer> factors(variables);
    for (int axis = 0; axis < moves.axes; ++axis) {
      factors[2 * axis] = coordinate(side.normal, axis);
      factors[2 * axis + 1] = -coordinate(side.normal, axis);
    }
    constraints.push_back({std::move(factors), integer_of(side.limit)});
    return constraints.back().factors;
  };
  const auto add_leg = [&](const Box& ends, size_t first, int64_t direction) {
    for (int axis = 0; axis < moves.axes; ++axis) {
      for (const Cell normal : {unit_on(axis, 1), unit_on(axis, -1)}) {
        // A condition may leave the ends open on some sides.
        if (highest_along(ends, normal) >= kFar) continue;
        std::vector<Integer>& factors = add_side({normal, highest_along(ends, normal)});
        for (size_t i = 0; i < moves.size(); ++i)
          factors[first + i] = integer_of(direction * dot(normal, moves[i].step));
      }
    }
  };
  if (reach.from) add_leg(*reach.from, before, -1);
  if (reach.to) add_leg(*reach.to, after, 1);
  if (reach.steps) {
    std::vector<Integer>& factors = add_side({{}, *reach.steps});
    // One step of a ray has any length.
    for (size_t i = 0; i < moves.size(); ++i)
      factors[before + i] = factors[after + i] = int{!moves[i].ray || *reach.steps == 0};
  }
  for (const HalfSpace& side : reach.fence) add_side(side);
  for (size_t i = 0; i < std::min(piece.size(), kMostEntries / variables); ++i) add_side(piece[i]);
  return {variables, constraints};
}

// As fine a cover of the region as the programs can afford.
std::vector<Polyhedron> pieces_of(const Question& question, const Moves& moves) {
  if (!question.board.region) return std::vector<Polyhedron>(1);
  const size_t variables = 2 * (moves.size() + moves.axes);
  for (size_t most = kMostPieces;; most /= 2) {
    std::vector<Polyhedron> pieces = question.board.region->cover(most);
    size_t constraints = 0;
    for (const Polyhedron& piece : pieces)
      constraints += piece.size() + 4 * static_cast<size_t>(question.moves.axes);
    if (most == 1 || constraints * variables <= kMostEntries) return pieces;
  }
}

// Nothing if the routes have no bound. A bound outside the lattice is cut to one cell past its edge.
std::optional<Box> bounds_of(const Question& question, const Reach& reach) {
  const Moves moves = question.moves.extremes();
  Box all;
  for (const Polyhedron& piece : pieces_of(question, moves)) {
    LinearProgram program = program_of(moves, reach, piece);
    if (!program.is_feasible()) continue;
    Box own{{}, {}};
    for (int axis = 0; axis < moves.axes; ++axis) {
      const std::optional<Integer> ahead = program.most_difference(2 * axis, 2 * axis + 1);
      const std::optional<Integer> behind = program.most_difference(2 * axis + 1, 2 * axis);
      if (!ahead || !behind) return std::nullopt;
      coordinate(own.hi, axis) = std::clamp<Integer>(*ahead, -kFar - 1, kFar + 1).get_si();
      coordinate(own.lo, axis) = -std::clamp<Integer>(*behind, -kFar - 1, kFar + 1).get_si();
    }
    if (!own.empty()) all = hull_of(all, own);
  }
  return all;
}

Reach limits_of(const Question& question) {
  const Board& board = question.board;
  Reach reach;
  for (int axis = 0; axis < board.axes && !board.unbounded; ++axis) {
    reach.fence.push_back({unit_on(axis, 1), coordinate(board.box.hi, axis)});
    reach.fence.push_back({unit_on(axis, -1), -coordinate(board.box.lo, axis)});
  }
  // Open cells out of reach still count against a Hamiltonian route.
  if (question.rules.hamiltonian) return reach;
  reach.steps = question.rules.steps;
  if (question.task != Task::departures && !question.start.any) reach.from = question.start.bounds(board.box);
  if (question.task == Task::series_along) {
    reach.to = question.box_of_terms();
  } else if (question.task != Task::arrivals && !question.end.any) {
    reach.to = question.end.bounds(board.box);
  }
  return reach;
}

// Arrivals never run out, but an atlas of them may stop at the ends on any axis along which no move turns
// back, for then no route leaves the window and returns. Likewise departures, at the starts.
void fence_atlas(const Question& question, Reach& reach) {
  const bool arrivals = question.task == Task::arrivals;
  const Ends& ends = arrivals ? question.end : question.start;
  if (ends.any) return;
  const Box stops = ends.bounds(question.board.box);
  for (int axis = 0; axis < question.board.axes; ++axis) {
    for (const Cell onward : {unit_on(axis, 1), unit_on(axis, -1)}) {
      if (std::ranges::any_of(question.moves,
                              [&](const Move& move) { return highest_along(move.jumps(), -onward) > 0; }))
        continue;
      const Cell normal = arrivals ? onward : -onward;
      if (highest_along(stops, normal) < kFar) reach.fence.push_back({normal, highest_along(stops, normal)});
    }
  }
}

[[noreturn]] void refuse_unbounded(const Question& question, const Reach& reach) {
  const std::string_view way_out = question.rules.hamiltonian ? "--hamiltonian needs"
                                   : !reach.from && !reach.to ? "name a cell with --from or --to, or give"
                                   : reach.steps              ? "one step of a ray has any length, so give"
                                   : question.heading && !question.moves.has_rays()
                                       ? "give --steps or --max-steps, cells for both --from and --to, or"
                                   : question.heading          ? "give cells for both --from and --to, or"
                                   : question.moves.has_rays() ? "give"
                                                               : "give --steps, --max-steps, or";
  bad_input(
      "--unbounded: no finite bound on where these routes go can be proved; {} a --where region that is "
      "bounded",
      way_out);
}

Box unbounded_window(const Question& question) {
  Reach reach = limits_of(question);
  std::optional<Box> window = bounds_of(question, reach);
  if (question.rules.shortest && (!window || window->volume() > kVastVolume)) {
    if (const std::optional<int64_t> steps = scout_shortest(question)) {
      reach.steps = std::min(*steps, reach.steps.value_or(kFar));
      window = bounds_of(question, reach);
    }
  }
  if (!window && !question.rules.hamiltonian &&
      (question.task == Task::arrivals || question.task == Task::departures)) {
    fence_atlas(question, reach);
    window = bounds_of(question, reach);
  }
  if (!window) refuse_unbounded(question, reach);
  if (!window->empty() &&
      !(question.board.box.contains(window->lo) && question.board.box.contains(window->hi))) {
    over_limit(
        "--unbounded: these routes may pass coordinate 10^18, the limit; allow fewer steps or a smaller "
        "region");
  }
  return *window;
}

// Engines may then index every cell that the question names by its place in the window.
void drop_cells_outside(Question& question) {
  const auto outside = [&](Cell cell) { return !question.window.contains(cell); };
  const auto none_inside = [&](const Ends& ends) {
    return ends.is_listed() && std::ranges::all_of(ends.cells, outside);
  };
  const bool needs_end = question.task != Task::arrivals && question.task != Task::series_along;
  if (std::ranges::any_of(question.rules.via, outside) || (needs_end && none_inside(question.end)) ||
      (question.task != Task::departures && none_inside(question.start))) {
    question.window = {};
    return;
  }
  if (none_inside(question.end)) {
    question.rules.stop_at_end = false;
    question.end = {.any = true};
  }
  if (none_inside(question.start)) question.start = {.any = true};
  std::erase_if(question.start.cells, outside);
  std::erase_if(question.end.cells, outside);
  std::ranges::copy_if(question.board.closed, std::back_inserter(question.closed_outside), outside);
  std::erase_if(question.board.closed, outside);
}

// An engine might have to search all of such a box to find that the count is 0.
bool is_vast_with_no_route(const Question& question) {
  const Board& board = question.board;
  return question.task == Task::count && board.box.volume() > kVastVolume && !board.drawn &&
         question.rules.breaks == 0 && !question.rules.own &&
         !(board.region && board.region->sieve() != nullptr) && ends_are_out_of_reach(question);
}

}  // namespace

Box bounds_of(const Region& region, const Box& box, int axes) {
  Box all;
  for (const Polyhedron& piece : region.cover(kMostPieces)) {
    LinearProgram program = program_of({axes}, {}, piece);
    if (!program.is_feasible()) continue;
    Box own = box;
    for (int axis = 0; axis < axes; ++axis) {
      if (const std::optional<Integer> ahead = program.most_difference(2 * axis, 2 * axis + 1))
        coordinate(own.hi, axis) = std::clamp<Integer>(*ahead, -kFar - 1, kFar).get_si();
      if (const std::optional<Integer> behind = program.most_difference(2 * axis + 1, 2 * axis))
        coordinate(own.lo, axis) = -std::clamp<Integer>(*behind, -kFar - 1, kFar).get_si();
    }
    all = hull_of(all, overlap(own, box));
  }
  return all;
}

void set_window(Question& question) {
  const Board& board = question.board;
  const bool ends_at_edge = question.end.last_row || question.end.last_col;
  question.window = board.box;
  if (board.unbounded) {
    if (ends_at_edge) bad_input("an unbounded board has no last row or column; give --to a cell or any");
    question.window = unbounded_window(question);
  } else if (is_vast_with_no_route(question)) {
    question.window = {};
    return;
  } else if (board.box.volume() > kVastVolume && (board.region || question.rules.steps) && !board.drawn &&
             !board.stream && !board.spans && !board.costs && !is_atlas(question.task) && !ends_at_edge) {
    question.window = bounds_of(question, limits_of(question)).value_or(board.box);
  } else {
    return;
  }
  if (question.task == Task::series_along)
    question.window = hull_of(question.window, question.box_of_terms());
  drop_cells_outside(question);
}

}  // namespace wc
