// Bounds on the number of states. The upper one multiplies the counters' ranges, and is loose.
#include <cmath>

#include "engines/general/general.hpp"
#include "engines/general/survey.hpp"
#include "engines/routes/selection.hpp"
#include "model/reach.hpp"
#include "model/region.hpp"

namespace wc::general {
namespace {

constexpr double kSecondsPerEdge = 60e-9;
constexpr double kSecondsPerLimb = 1.5e-9;
// Fresh memory, where every count is kept.
constexpr double kSecondsPerKeptLimb = 4e-9;
constexpr double kSecondsToStart = 3e-6;
// The states of a vast box are hashed rather than indexed.
constexpr double kHashingSlowdown = 3;
// The most, with every table just grown and the best routes wanted; and the least.
constexpr double kBytesPerState = 280;
constexpr double kBytesPerEdge = 72;

double longest_route(const Question& question, const Box& reach, double states) {
  double moves = question.heading ? most_moves(question, reach) : states;
  if (question.rules.shortest && question.rules.only(kShortest | kStopAtEnd))
    moves = std::min(moves, reach.volume());
  return question.rules.steps ? std::min(moves, static_cast<double>(*question.rules.steps)) : moves;
}

// How many running costs a cell can have, on routes of at most `moves` moves.
double cost_values(const Question& question, double moves) {
  const Rules& rules = question.rules;
  if (!rules.total && (!rules.budget || rules.cheapest)) return 1;
  const Span costs = cost_extremes(*question.board.costs);
  const double spread = (moves + 1) * (static_cast<double>(costs.hi) - static_cast<double>(costs.lo));
  const auto limit = static_cast<double>(cost_limit(rules));
  if (costs.lo == 0) return std::clamp(limit, 0.0, spread) + 1;
  // Without a cycle of negative cost, a route gains no more than the whole board holds, before a cell or
  // after it.
  const double gains =
      -2 * static_cast<double>(costs.lo) * (rules.steps ? moves + 1 : question.window.volume());
  return std::min(spread, std::abs(limit) + gains) + 1;
}

double counter_values(const Question& question, const Box& reach) {
  const Rules& rules = question.rules;
  const double moves = longest_route(question, reach, static_cast<double>(kFar));
  const auto values = [&](std::optional<int64_t> most) {
    return std::min(static_cast<double>(most.value_or(0)), moves + 1) + 1;
  };
  const double product = values(rules.steps) * cost_values(question, moves) *
                         static_cast<double>(rules.total_mod.value_or(1)) * values(rules.breaks) *
                         values(rules.max_turns) *
                         (rules.max_turns ? static_cast<double>(question.moves.size()) : 1) *
                         static_cast<double>(int64_t{1} << rules.via.size());
  if (product == 1 || question.moves.has_rays() || !question.start.is_single() ||
      question.task == Task::departures)
    return product;
  // A cell has no more states than routes to it.
  return std::min(product, (moves + 1) * std::pow(static_cast<double>(question.moves.size()), moves));
}

// What an open board is all but sure to need: enough to refuse a hopeless question at once.
double fewest_states(const Question& question, const Box& reach) {
  const Rules& rules = question.rules;
  if (rules.steps && (question.heading || !rules.only(kSteps | kStopAtEnd))) return 0;
  const auto steps = static_cast<double>(rules.steps.value_or(0));
  if (question.board.is_shaped() || question.board.drawn || rules.budget || rules.total || rules.max_turns)
    return steps;
  double longest = 1;
  for (const Move& move : question.moves) {
    longest = std::max(longest, std::sqrt(static_cast<double>(dot(move.step, move.step))));
  }
  const bool spreads = question.moves.size() > 2 || (question.moves.size() == 2 && question.heading);
  return std::max(steps, spreads ? reach.volume() / std::pow(longest, question.board.axes) / 2 : 0);
}

// A sweep pays for the gaps between the runs of a row, and this engine does not. So where it is a sweep's
// rival, it is judged by a sample of the cells that are really there.
std::optional<double> cells_between_gaps(const Question& question, const Box& reach) {
  const Board& board = question.board;
  if (!board.region || board.region->is_convex() || board.axes != 2 || !question.heading ||
      !question.rules.only(kStopAtEnd)) {
    return {};
  }
  constexpr int64_t kSamples = 16;
  double cells = 0;
  for (int64_t sample = 0; sample < kSamples; ++sample) {
    const Cell row{reach.lo.row + reach.rows() / kSamples * sample + reach.rows() / kSamples / 2};
    for (Span run, rest = reach.span(1);
         !rest.empty() && !(run = board.region->first_run(row, 1, rest)).empty(); rest.lo = run.hi + 1) {
      cells += static_cast<double>(run.size());
    }
  }
  return cells / kSamples * static_cast<double>(reach.rows());
}

}  // namespace

Estimate estimate_states(const Question& question) {
  const Box reach = reach_of(question);
  const auto moves = static_cast<double>(question.moves.size());
  const double rays = static_cast<double>(std::ranges::count_if(question.moves, &Move::ray));
  const double standing = reach.volume() * counter_values(question, reach);
  const double states = standing * (1 + rays);
  const double edges = standing * (moves + 2 * rays);
  const double bits_per_move = std::log2(question.moves.total_ways() + rays);
  // Without a limit on steps, counts on moves that cycle are mostly infinite or short.
  const bool grows = question.heading || question.rules.steps;
  const double longest = longest_route(question, reach, states);
  const double limbs = question.arithmetic.is_exact() ? 5 + longest * bits_per_move / 64 : 0;
  const double answer = question.numbers() * (17 + Numbers::bytes_each(question.arithmetic));
  const bool keeps_all = question.task == Task::traffic || routes::needs_ranks(question.selection);
  const double kept_limbs = grows && keeps_all ? states * limbs / 2 : 0;
  const std::optional<double> sampled = cells_between_gaps(question, reach);
  const double share = sampled ? kHashingSlowdown * *sampled / std::max(reach.volume(), 1.0) : 1;
  return {.seconds = kSecondsToStart + share * kept_limbs * kSecondsPerKeptLimb +
                     share * edges * (kSecondsPerEdge + (grows ? limbs : 0) * kSecondsPerLimb / 2) +
                     question.numbers() * 5e-9,
          .bytes = states * (kBytesPerState + 32 * limbs) + edges * kBytesPerEdge + answer +
                   2 * bytes_of_copy(question),
          .least_bytes = (sampled ? *sampled * kBytesPerState / 2
                                  : fewest_states(question, reach) * kLeastBytesPerState) +
                         answer,
          .advice = question.rules.steps && question.arithmetic.is_exact() ? "try --mod" : ""};
}

}  // namespace wc::general
