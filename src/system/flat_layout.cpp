#include "system/flat_layout.hpp"

#include <numeric>

#include "system/outline.hpp"

namespace wc {
namespace {

// Widening a gap by up to 3 cells finds the periods 2, 3 and 4.
constexpr int64_t kWidenings = 4;
// Each position modulo the period has margins of its own, so a long period must leave long runs.
constexpr int64_t kShortestRun = 64;
// A packed layout's strides are at most those of its box, so its positions stay inside 64 bits.
constexpr double kMostPackedPositions = 0x1p61;
// A position takes a byte of the mask whatever the period. One in use takes this much more, in two layers.
constexpr double kBytesInUse = 16;
constexpr double kMostPositions = 0x1p56;
constexpr int64_t kLongLine = 512;

Cell gaps_for(const Moves& moves, const Box& box, bool ignores_far_moves = false) {
  Cell gaps;
  for (const Move& move : moves) {
    if (ignores_far_moves && is_far(move, box)) continue;
    for (int axis = 0; axis < 3 && box.fits(move.step); ++axis) {
      coordinate(gaps, axis) = std::max(coordinate(gaps, axis), std::abs(coordinate(move.step, axis)));
    }
  }
  return gaps;
}

// The lines of the box in the board's own order, each with the span of its cells on the board.
Outline outline_of(const Board& board, const Box& box, Context& context) {
  const AxisOrder order = stored_order(board.axes);
  const Slices slices(board, box, order);
  const auto first = [&](int rank) { return coordinate(box.lo, order[rank]); };
  Outline outline(board, box, order, context);
  Pulse pulse(context);
  outline.for_each([&](int64_t plane, int64_t line, Span /*empty*/) {
    const Span cells = slices.cells_in(first(0) + plane, first(1) + line);
    outline.cover(plane, line, {cells.lo - first(2), cells.hi - first(2)});
    pulse();
  });
  return outline;
}

Box shrunk_to_board(const Board& board, const Box& box, Context& context) {
  std::array<Span, 3> used;
  outline_of(board, box, context).for_each([&](int64_t plane, int64_t line, Span span) {
    if (!span.empty())
      used = {hull(used[0], {plane, plane}), hull(used[1], {line, line}), hull(used[2], span)};
  });
  if (used[0].empty()) return {};
  const AxisOrder order = stored_order(board.axes);
  return {box.lo + cell_in_order(order, used[0].lo, used[1].lo, used[2].lo),
          box.lo + cell_in_order(order, used[0].hi, used[1].hi, used[2].hi)};
}

// The least stride that keeps apart the spans that it is shown, each moved by its number times the stride.
class LeastStride {
 public:
  /// By rising number.
  void add(int64_t number, Span span) {
    if (span.empty()) return;
    if (!last_.empty()) stride_ = std::max(stride_, (last_.hi - span.lo) / (number - last_number_) + 1);
    last_ = span;
    last_number_ = number;
  }
  /// The next span need not keep apart from those before it.
  void start_over() { last_ = {}; }
  [[nodiscard]] int64_t stride() const { return stride_; }

 private:
  int64_t stride_ = 1;
  int64_t last_number_ = 0;
  Span last_;
};

// Finds the least strides that keep apart all the cells on the board, and those one move from them.
class Packer {
 public:
  Packer(const Board& board, const FlatLayout& layout, Context& context)
      : outline_(outline_of(board, layout.box, context)), pulse_(context) {
    const AxisOrder order = stored_order(board.axes);
    steps_.push_back({});
    int64_t reach = 0;
    for (const Move& move : layout.moves) {
      for (const Cell step : {move.step, -move.step})
        steps_.push_back(
            {coordinate(step, order[0]), coordinate(step, order[1]), coordinate(step, order[2])});
      reach = std::max(reach, std::abs(steps_.back().plane));
    }
    planes_ = {-reach, layout.box.span(order[0]).size() - 1 + reach};
  }

  int64_t line_stride() {
    LeastStride lines;
    for (int64_t plane = planes_.lo; plane <= planes_.hi; ++plane, lines.start_over())
      for_each_touched(plane, [&](int64_t line, Span span) { lines.add(line, span); });
    return lines.stride();
  }

  int64_t plane_stride(int64_t line_stride) {
    LeastStride planes;
    for (int64_t plane = planes_.lo; plane <= planes_.hi && planes_.size() > 1; ++plane) {
      Span whole;
      for_each_touched(
          plane, [&](int64_t line, Span span) { whole = hull(whole, moved(span, line * line_stride)); });
      planes.add(plane, whole);
    }
    return planes.stride();
  }

  [[nodiscard]] Span extent(int64_t plane_stride, int64_t line_stride) const {
    Span whole;
    outline_.for_each([&](int64_t plane, int64_t line, Span span) {
      whole = hull(whole, moved(span, plane * plane_stride + line * line_stride));
    });
    return whole;
  }

 private:
  struct Step {
    int64_t plane = 0;
    int64_t line = 0;
    int64_t along = 0;
  };

  static Span moved(Span span, int64_t by) { return {span.lo + by, span.hi + by}; }

  template <class Visit>
  void for_each_touched(int64_t plane, Visit visit) {
    Span lines;
    for (const Step& step : steps_)
      lines = hull(lines, moved(outline_.lines_in(plane - step.plane), step.line));
    pulse_(std::ssize(steps_));
    for (int64_t line = lines.lo; line <= lines.hi; ++line, pulse_(std::ssize(steps_))) {
      Span touched;
      for (const Step& step : steps_)
        touched = hull(touched, moved(outline_.span(plane - step.plane, line - step.line), step.along));
      visit(line, touched);
    }
  }

  Outline outline_;
  Pulse pulse_;
  std::vector<Step> steps_;
  Span planes_;
};

int64_t period_of(const FlatLayout& layout, std::span<const Cell> seeds, bool may_wait) {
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

bool is_far(const Move& move, const Box& box) {
  constexpr double kCellsForEachLanding = 8;
  return !move.ray && !move.guarded && move.ways == 1 && box.fits(move.step) &&
         kCellsForEachLanding * overlap(box, {box.lo + move.step, box.hi + move.step}).volume() <=
             box.volume();
}

double most_positions(const Moves& moves, const Box& box) {
  const Cell gaps = gaps_for(moves, box);
  double positions = 1;
  for (int axis = 0; axis < moves.axes; ++axis) {
    const int64_t line = box.span(axis).size() + 3 * coordinate(gaps, axis) + kWidenings;
    positions *= static_cast<double>(line < kLongLine ? line : line + 16);
  }
  return positions + 4 * kShortestRun;
}

FlatLayout flatten(const System& system, const Box& box, std::span<const Cell> seeds, bool may_wait,
                   Context& context, bool ignores_far_moves) {
  FlatLayout trial{
      .box = box, .moves = {}, .stride = {}, .extent = {}, .ignores_far_moves = ignores_far_moves};
  const bool flat = system.board.axes == 2;
  const bool shaped = system.board.is_shaped();
  if (shaped && !box.empty()) trial.box = shrunk_to_board(system.board, box, context);
  if (trial.box.empty()) return {.box = {}, .moves = {}, .order = {2, 0, 1}, .stride = {}, .extent = {}};
  for (const Move& move : system.moves) {
    if (trial.box.fits(move.step)) trial.moves.push_back(move);
  }
  std::vector<Cell> inside;
  for (const Cell seed : seeds) {
    if (trial.box.contains(seed)) inside.push_back(seed);
  }

  FlatLayout best;
  double least = kMostPositions;
  const auto consider = [&] {
    trial.period = period_of(trial, inside, may_wait);
    const double length =
        static_cast<double>(trial.extent.size()) * (1 / static_cast<double>(trial.period) + 1 / kBytesInUse);
    // The first candidates keep the board's own order, which is quicker to fill and to read.
    if (length > 0.9 * least) return;
    least = length;
    best = trial;
  };
  const Cell gaps = gaps_for(system.moves, trial.box, ignores_far_moves);
  const auto pitch = [&](int axis) { return trial.box.span(axis).size() + coordinate(gaps, axis); };
  const int64_t widenings = inside.empty() ? 1 : kWidenings;
  const bool box_fits = most_positions(system.moves, trial.box) < kMostPositions / 2;
  for (int inner = system.board.axes - 1; inner >= 0 && box_fits; --inner) {
    trial.order = {flat ? 2 : (inner + 1) % 3, flat ? 1 - inner : (inner + 2) % 3, inner};
    for (int64_t wider = 0; wider < (flat ? widenings : widenings * widenings); ++wider) {
      int64_t line = pitch(inner) + wider % widenings;
      // A search runs down columns and diagonals, whose cells must not all compete for one set of the cache.
      if (seeds.empty() && line >= kLongLine) line += (8 - line) & 15;
      coordinate(trial.stride, inner) = 1;
      coordinate(trial.stride, trial.order[1]) = line;
      coordinate(trial.stride, trial.order[0]) = line * (pitch(trial.order[1]) + wider / widenings);
      trial.extent = {0, trial.offset(trial.box.hi - trial.box.lo)};
      consider();
    }
  }
  if (shaped && most_positions(system.moves, trial.box) < kMostPackedPositions) {
    trial.order = stored_order(system.board.axes);
    Packer packer(system.board, trial, context);
    const int64_t tight = packer.line_stride();
    for (int64_t line = tight; line < tight + widenings; ++line) {
      const int64_t thin = packer.plane_stride(line);
      for (int64_t plane = thin; plane < thin + (flat ? 1 : widenings); ++plane) {
        trial.stride = cell_in_order(trial.order, plane, line, 1);
        trial.extent = packer.extent(plane, line);
        consider();
      }
    }
  }
  if (least == kMostPositions) {
    over_limit("the {:.3g} cells in reach are too many to store; ask a smaller question", trial.box.volume());
  }
  return best;
}

}  // namespace wc
