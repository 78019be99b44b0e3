// Give the move (dr, dc) the weight 2^-(a dr + b dc). If the weights of all moves sum to at most 1, then by
// induction there are at most 2^(a r + b c) routes that advance by (r, c). We look for good a and b.
#include "engines/sweep/growth.hpp"

#include <cmath>

namespace wc::sweep {
namespace {

double total_weight(const Layout& layout, double a, double b) {
  double total = 0;
  layout.for_each_move([&](const Move& move) {
    const double weight =
        std::exp2(-a * static_cast<double>(move.step.row) - b * static_cast<double>(move.step.col));
    total +=
        weight >= 1 ? INFINITY : static_cast<double>(move.ways) * (move.ray ? weight / (1 - weight) : weight);
  });
  return total;
}

// The bound with b = slope * a, and a within 1% of the least that serves.
double bits_at_slope(const Layout& layout, double slope) {
  double too_small = 0x1p-60;
  double enough = 0x1p60;
  if (total_weight(layout, enough, slope * enough) > 1) return INFINITY;
  while (enough > 1.01 * too_small) {
    const double middle = std::sqrt(too_small * enough);
    (total_weight(layout, middle, slope * middle) <= 1 - 1e-9 ? enough : too_small) = middle;
  }
  return enough * (layout.rows - 1 + slope * static_cast<double>(layout.frame.cols() - 1));
}

}  // namespace

double most_bits(const Layout& layout) {
  const auto cols = static_cast<double>(layout.frame.cols());
  // Each move raises col + skew * row, and a ray's weights sum to at most twice its first.
  const double crude = (cols + static_cast<double>(layout.skew) * layout.rows) *
                       std::log2(2 * layout.question->moves.total_ways());
  const double pairs_of_ends = 2 * std::log2(layout.rows * cols) + 1;
  constexpr double kBitsWorthTightening = 256;
  if (crude < kBitsWorthTightening) return crude + pairs_of_ends;
  const double first_slope = 1 / static_cast<double>(std::max<int64_t>(layout.skew, 1));
  double best = std::min(crude, bits_at_slope(layout, first_slope));
  for (const double factor : {2.0, 0.5}) {
    double slope = first_slope * factor;
    for (double bits = 0; (bits = bits_at_slope(layout, slope)) < 0.99 * best; slope *= factor) best = bits;
  }
  return best + pairs_of_ends;
}

double sure_share_of_bits(const Layout& layout) {
  const Question& question = *layout.question;
  const Board& board = question.board;
  const bool open = !board.drawn && !board.stream && !board.is_shaped();
  const bool from_corner = layout.backward ? question.end.contains(layout.frame.to_board({}), board.box)
                                           : question.start.contains(layout.frame.to_board({}), board.box);
  const bool spreads = layout.jumps + layout.rays > 1 && layout.rows_back * layout.cols_aside <= 4;
  return open && from_corner && spreads ? 0.1 : 0;
}

}  // namespace wc::sweep
