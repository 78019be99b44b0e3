#include "system/bounds.hpp"

#include <array>
#include <cassert>
#include <cmath>

#include "base/words.hpp"
#include "model/reach.hpp"

namespace wc {
namespace {

// Give the move m the weight 2^-dot(v, m). If the weights of all moves sum to at most 1, then by induction
// at most 2^dot(v, d) routes advance by d. Any direction v gives a bound once it is scaled to serve.
using Direction = std::array<double, 3>;

double total_weight(const Moves& moves, const Direction& v, double scale) {
  double total = 0;
  for (const Move& move : moves) {
    double gain = 0;
    // A range is taken to have all its jumps at the corner that gains least.
    for (int axis = 0; axis < 3; ++axis)
      gain +=
          v[axis] * static_cast<double>(coordinate(v[axis] < 0 ? move.step + move.extent : move.step, axis));
    const double weight = std::exp2(-scale * gain);
    if (weight >= 1) return INFINITY;
    total +=
        static_cast<double>(move.ways) * (move.ray ? weight / (1 - weight) : weight * move.jumps().volume());
  }
  return total;
}

double extent_along(const Direction& v, const Box& box) {
  double extent = 0;
  for (int axis = 0; axis < 3; ++axis)
    extent += std::abs(v[axis]) * static_cast<double>(box.span(axis).size() - 1);
  return extent;
}

// With a scale within 1% of the least that serves.
double bits_along(const Moves& moves, const Direction& v, const Box& box) {
  double too_small = 0x1p-60;
  double enough = 0x1p60;
  if (total_weight(moves, v, enough) > 1) return INFINITY;
  while (enough > 1.01 * too_small) {
    const double middle = std::sqrt(too_small * enough);
    (total_weight(moves, v, middle) <= 1 - 1e-9 ? enough : too_small) = middle;
  }
  return enough * extent_along(v, box);
}

// Of the routes between two cells of the box.
double forward_bits(const Setting& setting, const Box& box) {
  const auto [row, col, z] = *setting.heading;
  Direction v{static_cast<double>(row), static_cast<double>(col), static_cast<double>(z)};
  // Each move gains at least 1 along the heading, and a ray's weights sum to at most twice its first.
  const double crude = extent_along(v, box) * std::log2(2 * setting.moves.total_ways());
  constexpr double kBitsWorthTightening = 256;
  if (crude < kBitsWorthTightening) return crude;
  // Past this, a move's gain along the heading might be lost to rounding.
  constexpr int64_t kLongestHeading = 1 << 20;
  if (std::max({std::abs(row), std::abs(col), std::abs(z)}) > kLongestHeading) return crude;
  double best = std::min(crude, bits_along(setting.moves, v, box));
  for (int axis = 1; axis < setting.board.axes; ++axis) {
    for (const double factor : {2.0, 0.5}) {
      for (Direction other = v; other[axis] *= factor, true; v = other) {
        const double bits = bits_along(setting.moves, other, box);
        if (!(bits < 0.99 * best)) break;
        best = bits;
      }
    }
  }
  return best;
}

double most_moves_in(const System& system, const Box& box) {
  double moves = system.heading      ? most_forward_moves(system, box)
                 : system.no_repeats ? box.volume()
                                     : INFINITY;
  if (system.lengths) moves = std::min(moves, static_cast<double>(system.lengths->hi));
  const int64_t least_cost = system.board.costs ? system.board.costs->range().lo : 0;
  if (system.counter && !system.counter->is_cyclic() && least_cost > 0) {
    const int64_t cells = std::max<int64_t>(system.counter->accepted.hi, 0) / least_cost;
    moves = std::min(moves, static_cast<double>(cells));
  }
  return moves;
}

}  // namespace

double most_moves(const System& system) { return most_moves_in(system, system.reach); }

double growth_per_move(const Moves& moves, const Box& box) {
  const auto longest = static_cast<double>(std::max({box.rows(), box.cols(), box.depth()}));
  double growth = 0;
  for (const Move& move : moves)
    growth += static_cast<double>(move.ways) * (move.ray ? longest : move.jumps().volume());
  // At least 2, which also covers the one walk that may set out in each step.
  return std::max(growth, 2.0);
}

double most_bits(const System& system, const Box& box) {
  const double moves = most_moves_in(system, box);
  double bits = moves * std::log2(growth_per_move(system.moves, box));
  if (system.heading && !box.empty()) bits = std::min(bits, forward_bits(system, box));
  // A route may have any two ends, and traffic counts it once for each of its cells.
  return bits + 2 * std::log2(box.volume() + 1) + 2 * std::log2(moves + 2) + 1;
}

std::optional<Span> counter_range(const System& system) {
  assert(system.counter);
  const Counter& counter = *system.counter;
  if (counter.is_cyclic()) return Span{0, counter.modulus - 1};
  const Span costs = system.board.costs->range();
  constexpr double kBeyondAnySum = 4.0 * kFar;
  const auto cells = static_cast<Int128>(std::min(most_moves(system) * (1 + 0x1p-50) + 1, kBeyondAnySum));
  const Int128 least = cells * std::min<int64_t>(costs.lo, 0);
  const Int128 most = cells * std::max<int64_t>(costs.hi, 0);
  // The rest of the route must be able to bring the sum into the accepted span.
  const Int128 lo = std::min<Int128>(std::max(least, counter.accepted.lo - most), 0);
  const Int128 hi = std::max<Int128>(std::min(most, counter.accepted.hi - least), 0);
  if (lo < -kFar || hi > kFar) return {};
  return Span{static_cast<int64_t>(lo), static_cast<int64_t>(hi)};
}

std::string spell_states(const System& system) {
  std::vector<std::string> factors;
  for (const auto& automaton : system.automata)
    factors.push_back(fmt::format("{} ({})", spell_amount(automaton->states(), "layer"), automaton->flag()));
  if (const auto& rule = system.cell_rule) {
    const std::optional<int64_t> states = rule->states();
    factors.push_back(fmt::format(
        "{} ({})", states ? spell_amount(*states, "layer") : "as many states as routes reach", rule->flag()));
  }
  if (system.counter) {
    const std::optional<Span> range = counter_range(system);
    factors.push_back(fmt::format(
        "{} ({})", range ? "up to " + spell_amount(range->size(), "sum") : "any sum", system.counter->flag));
  }
  if (system.lengths) factors.push_back(spell_amount(system.lengths->hi + 1, "length") + " (the steps)");
  return joined(factors, " times ");
}

double bytes_of_copy(const System& system) {
  constexpr double kSmallParts = 4096;
  const Board& board = system.board;
  const size_t cells = board.closed.size() + board.marks.starts.size() + board.marks.ends.size() +
                       system.start.cells.size() + system.end.cells.size();
  return kSmallParts + static_cast<double>(cells * sizeof(Cell) + system.moves.size() * sizeof(Move));
}

}  // namespace wc
