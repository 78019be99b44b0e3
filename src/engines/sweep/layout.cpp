#include "engines/sweep/layout.hpp"

#include <bit>
#include <cmath>

namespace wc::sweep {
namespace {

bool orient(Frame& frame, const Moves& moves, bool backward) {
  const Frame unflipped = frame;
  bool down = false;
  bool right = false;
  for (const Move& move : moves) {
    const Cell step = unflipped.turn(backward ? -move.step : move.step);
    if (step.row != 0) (step.row > 0 ? down : frame.flips_rows) = true;
    if (step.row == 0) (step.col > 0 ? right : frame.flips_cols) = true;
  }
  return !(down && frame.flips_rows) && !(right && frame.flips_cols);
}

void measure_moves(Layout& layout) {
  int doublings = 0;
  layout.for_each_move([&](const Move& move) {
    const Cell step = move.step;
    ++(move.ray ? layout.rays : layout.jumps);
    layout.additions += (move.ways == 1 ? 1 : std::popcount(move.ways)) + (move.ray ? 1 : 0);
    doublings = std::max(doublings, static_cast<int>(std::bit_width(move.ways)) - 1);
    layout.moves_within_row = layout.moves_within_row || step.row == 0;
    layout.has_slanted_move = layout.has_slanted_move || (step.row != 0 && step.col != 0);
    layout.rows_back = std::max(layout.rows_back, step.row);
    layout.cols_aside = std::max(layout.cols_aside, std::abs(step.col));
    if (step.col <= 0) layout.skew = std::max(layout.skew, -step.col / step.row + 1);
  });
  layout.additions += doublings;
}

void measure_shape(Layout& layout) {
  const Board& board = layout.system->board;
  const Frame& frame = layout.frame;
  const bool height_unknown = board.stream && !board.stream->rows();
  constexpr double kGuessedCells = 1e9;
  layout.width = static_cast<double>(frame.cols());
  layout.rows = height_unknown ? std::ceil(kGuessedCells / layout.width) : static_cast<double>(frame.rows());
  if (!board.is_shaped() || frame.transposed || height_unknown) return;
  const int64_t samples = std::min<int64_t>(frame.rows(), 32);
  layout.width = 0;
  for (int64_t sample = 0; sample < samples; ++sample) {
    const int64_t row = frame.rows() / samples * sample + frame.rows() / samples / 2;
    const Span span = frame.row_span(board, row);
    const Span above = frame.row_span(board, std::max<int64_t>(row - 1, 0));
    layout.width += static_cast<double>(span.size()) / static_cast<double>(samples);
    if (span.empty() || above.empty()) continue;
    layout.drift += std::abs(static_cast<double>(span.lo - above.lo)) / static_cast<double>(samples);
  }
}

void measure_cone(Layout& layout) {
  const System& system = *layout.system;
  // With a move along each axis, the cone is the frame.
  if (system.task != Task::count || layout.backward || !layout.has_slanted_move) return;
  Slopes slopes{INFINITY, -INFINITY};
  layout.for_each_move([&](const Move& move) {
    const double slope = move.step.row == 0
                             ? INFINITY
                             : static_cast<double>(move.step.col) / static_cast<double>(move.step.row);
    slopes = {std::min(slopes.least, slope), std::max(slopes.most, slope)};
  });
  const auto in_frame = [&](const Ends& ends) {
    const Box box = ends.bounds(system.board.box);
    return Box::between(layout.frame.to_frame(box.lo), layout.frame.to_frame(box.hi));
  };
  layout.cone = Cone(slopes, in_frame(system.start), in_frame(system.end));
  constexpr int kSamples = 8;
  double all = 1;
  double inside = 1;
  for (int sample = 0; sample < kSamples; ++sample) {
    const auto row = static_cast<int64_t>((layout.rows - 1) * (sample + 0.5) / kSamples);
    const Span span = layout.frame.row_span(system.board, row);
    all += static_cast<double>(span.size());
    inside += static_cast<double>(overlap(span, layout.cone.cols(row)).size());
  }
  layout.live_share = inside / all;
}

}  // namespace

Span Frame::row_span(const Board& board, int64_t row) const {
  if (transposed || !board.is_shaped()) return {0, cols() - 1};
  const Span span = overlap(box.span(1), board.row_span(flips_rows ? box.hi.row - row : box.lo.row + row));
  if (span.empty()) return {};
  return flips_cols ? Span{box.hi.col - span.hi, box.hi.col - span.lo}
                    : Span{span.lo - box.lo.col, span.hi - box.lo.col};
}

std::optional<Layout> lay_out(const System& system, const Box& box, bool backward, bool transposed) {
  Layout layout{.system = &system, .frame = {.box = box, .transposed = transposed}, .backward = backward};
  if (!orient(layout.frame, system.moves, backward)) return {};
  if (system.board.stream && !layout.frame.is_upright()) return {};
  measure_moves(layout);
  measure_shape(layout);
  measure_cone(layout);
  return layout;
}

}  // namespace wc::sweep
