#include "engines/general/survey.hpp"

#include <cmath>

namespace wc::general {

Span cost_extremes(const Costs& costs) {
  Span extremes{0, 0};
  for (const int64_t cost : costs.values)
    extremes = {std::min(extremes.lo, cost), std::max(extremes.hi, cost)};
  return extremes;
}

double bytes_of_copy(const Question& question) {
  constexpr double kSmallParts = 4096;
  const Board& board = question.board;
  const size_t cells = board.closed.size() + board.marks.starts.size() + board.marks.ends.size() +
                       question.start.cells.size() + question.end.cells.size();
  return kSmallParts + static_cast<double>(cells * sizeof(Cell) + question.moves.size() * sizeof(Move));
}

double most_moves(const Question& question, const Box& box) {
  if (box.empty()) return 0;
  const Cell heading = *question.heading;
  double climb = 0;
  for (int axis = 0; axis < 3; ++axis) {
    climb += std::abs(static_cast<double>(coordinate(heading, axis))) *
             static_cast<double>(box.span(axis).size() - 1);
  }
  double least_gain = INFINITY;
  for (const Move& move : question.moves)
    least_gain = std::min(least_gain, static_cast<double>(dot(heading, move.step)));
  return std::min(std::ceil(climb / least_gain), box.volume() - 1);
}

// From one start there are at most ways^n routes of n moves. Flying on is one more way for a ray's next cell.
double most_bits(const Question& question, const Box& box) {
  const double moves = most_moves(question, box);
  const double starts = question.start.is_single() ? 1 : box.volume() + 1;
  return moves * std::log2(question.moves.total_ways() + (question.moves.has_rays() ? 1 : 0)) +
         std::log2(starts * (moves + 1)) + 1;
}

}  // namespace wc::general
