#include "engines/steps/layout.hpp"

#include <numeric>

namespace wc::steps {
namespace {

// Widening a gap by up to 3 cells finds the periods 2, 3 and 4.
constexpr int64_t kWidenings = 4;
// Each position modulo the period has margins of its own, so a long period must leave long runs.
constexpr int64_t kShortestRun = 64;
// Keeps every product of a stride and a coordinate inside 64 bits.
constexpr int64_t kLongestSide = int64_t{1} << 30;
constexpr double kMostPositions = 0x1p56;

bool fits(const Move& move, const Box& box) {
  return std::abs(move.step.row) < box.rows() && std::abs(move.step.col) < box.cols() &&
         std::abs(move.step.z) < box.depth();
}

Cell gaps_for(const Moves& moves, const Box& box) {
  Cell gaps;
  for (const Move& move : moves) {
    for (int axis = 0; axis < 3 && fits(move, box); ++axis) {
      coordinate(gaps, axis) = std::max(coordinate(gaps, axis), std::abs(coordinate(move.step, axis)));
    }
  }
  return gaps;
}

// Shrinks the box to the cells on the board, and returns the span of each row that is left.
std::vector<Span> shrink_to_board(const Board& board, Box& box, Context& context) {
  std::vector<Span> spans;
  Span rows;
  Span cols;
  Pulse pulse(context);
  for (int64_t row = box.lo.row; row <= box.hi.row; ++row, pulse()) {
    const Span span = overlap(board.row_span(row), box.span(1));
    if (!span.empty()) rows = hull(rows, {row, row});
    if (!rows.empty()) spans.push_back(span);
    cols = hull(cols, span);
  }
  spans.resize(rows.size());
  box = rows.empty() ? Box{} : Box{{rows.lo, cols.lo}, {rows.hi, cols.hi}};
  return spans;
}

// The least row stride that keeps apart the cells of different rows, and those one move from them.
int64_t least_pitch(const std::vector<Span>& spans, const Layout& layout, int64_t reach, Context& context) {
  const auto rows = static_cast<int64_t>(spans.size());
  int64_t pitch = 1;
  int64_t last_row = 0;
  Span last;
  Pulse pulse(context);
  for (int64_t row = -reach; row < rows + reach; ++row, pulse(std::ssize(layout.moves))) {
    Span touched;
    const auto touch = [&](Cell step) {
      const int64_t from = row - step.row;
      if (from < 0 || from >= rows || spans[from].empty()) return;
      touched = hull(touched, {spans[from].lo + step.col, spans[from].hi + step.col});
    };
    touch({});
    for (const Move& move : layout.moves) {
      touch(move.step);
      touch(-move.step);
    }
    if (touched.empty()) continue;
    if (!last.empty()) pitch = std::max(pitch, (last.hi - touched.lo) / (row - last_row) + 1);
    last = touched;
    last_row = row;
  }
  return pitch;
}

int64_t period_of(const Layout& layout, std::span<const Cell> seeds, bool may_wait) {
  if (seeds.empty() || layout.moves.empty()) return 1;
  const int64_t first = layout.offset(layout.moves[0].step);
  int64_t period = may_wait ? std::abs(first) : 0;
  for (const Move& move : layout.moves) {
    const int64_t offset = layout.offset(move.step);
    period = std::gcd(std::gcd(period, offset - first), move.ray ? offset : 0);
  }
  for (size_t i = 1; i < seeds.size() && period != 1; ++i) {
    period = std::gcd(period, layout.offset(seeds[i] - seeds[0]));
  }
  const bool too_long = period > kShortestRun && period > layout.extent.size() / kShortestRun;
  return period == 0 ? 1 : too_long ? std::gcd(period, 12) : period;
}

}  // namespace

double most_positions(const Moves& moves, const Box& box) {
  const Cell gaps = gaps_for(moves, box);
  double positions = 1;
  for (int axis = 0; axis < moves.axes; ++axis) {
    positions *= static_cast<double>(box.span(axis).size() + 3 * coordinate(gaps, axis) + kWidenings);
  }
  return positions + 4 * kShortestRun;
}

Layout lay_out(const Question& question, const Box& box, std::span<const Cell> seeds, bool may_wait,
               Context& context) {
  Layout trial{.box = box, .moves = {}, .stride = {}, .extent = {}};
  const bool flat = question.board.axes == 2;
  std::vector<Span> spans;
  Lease lease;
  if (flat && question.board.is_shaped() && !box.empty()) {
    lease = context.reserve(2.0 * sizeof(Span) * static_cast<double>(box.rows()), "the rows in reach");
    spans = shrink_to_board(question.board, trial.box, context);
  }
  if (trial.box.empty()) return {.box = {}, .moves = {}, .order = {2, 0, 1}, .stride = {}, .extent = {}};
  for (const Move& move : question.moves) {
    if (fits(move, trial.box)) trial.moves.push_back(move);
  }
  std::vector<Cell> inside;
  for (const Cell seed : seeds) {
    if (trial.box.contains(seed)) inside.push_back(seed);
  }

  Layout best;
  double least = kMostPositions;
  const auto consider = [&] {
    trial.period = period_of(trial, inside, may_wait);
    const double length = static_cast<double>(trial.extent.size()) / static_cast<double>(trial.period);
    // The first candidates keep the board's own order, which is quicker to fill and to read.
    if (length > 0.9 * least) return;
    least = length;
    best = trial;
  };
  const Cell gaps = gaps_for(question.moves, trial.box);
  const auto pitch = [&](int axis) { return trial.box.span(axis).size() + coordinate(gaps, axis); };
  const int64_t widenings = inside.empty() ? 1 : kWidenings;
  const bool box_fits = most_positions(question.moves, trial.box) < kMostPositions / 2;
  for (int inner = question.board.axes - 1; inner >= 0 && box_fits; --inner) {
    trial.order = {flat ? 2 : (inner + 1) % 3, flat ? 1 - inner : (inner + 2) % 3, inner};
    for (int64_t wider = 0; wider < (flat ? widenings : widenings * widenings); ++wider) {
      const int64_t line = pitch(inner) + wider % widenings;
      coordinate(trial.stride, inner) = 1;
      coordinate(trial.stride, trial.order[1]) = line;
      coordinate(trial.stride, trial.order[0]) = line * (pitch(trial.order[1]) + wider / widenings);
      trial.extent = {0, trial.offset(trial.box.hi - trial.box.lo)};
      consider();
    }
  }
  if (!spans.empty() && std::max(trial.box.rows(), trial.box.cols()) < kLongestSide) {
    trial.order = {2, 0, 1};
    const int64_t tight = least_pitch(spans, trial, gaps.row, context);
    for (int64_t line = tight; line < tight + widenings; ++line) {
      trial.stride = {line, 1, 0};
      trial.extent = {spans.front().lo - trial.box.lo.col,
                      (trial.box.rows() - 1) * line + spans.back().hi - trial.box.lo.col};
      consider();
    }
  }
  if (least == kMostPositions) {
    over_limit("the {:.3g} cells in reach are too many to store; ask a smaller question", trial.box.volume());
  }
  return best;
}

}  // namespace wc::steps
