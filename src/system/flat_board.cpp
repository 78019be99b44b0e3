#include "system/flat_board.hpp"

#include <bit>
#include <cstring>

namespace wc {
namespace {

int64_t round_up(int64_t value, int64_t grain) { return (value + grain - 1) / grain * grain; }

}  // namespace

FlatBoard::FlatBoard(const System& system, FlatLayout layout, Context& context)
    : layout_(std::move(layout)), outline_(system.board, layout_.box, layout_.order, context) {
  int64_t longest = 0;
  for (const Move& move : layout_.moves) longest = std::max(longest, std::abs(layout_.offset(move.step)));
  margin_ = round_up(longest / period() + 1, kGrain);
  length_ = round_up(layout_.extent.size() / period() + 1, kGrain) + 2 * margin_;
  origin_ = margin_ * period() - layout_.extent.lo;
  const double masks = system.closed_passable ? 2 : 1;
  lease_ = context.reserve(masks * static_cast<double>(length_) * static_cast<double>(period()),
                           "the cells in reach");
  if (system.closed_passable) {
    Board cleared = system.board;
    cleared.drawn = nullptr;
    cleared.closed.clear();
    fill_open(cleared, context);
    closed_.swap(open_);
  }
  fill_open(system.board, context);
  std::ranges::transform(closed_, open_, closed_.begin(),
                         [](int8_t any, int8_t open) { return static_cast<int8_t>(any & ~open); });
}

void FlatBoard::fill_open(const Board& board, Context& context) {
  const Box& box = layout_.box;
  open_.resize(length_ * period());
  std::memset(open_.data(), 0, open_.size());
  if (board.axes == 3) {
    open_solid(board, context);
    return;
  }
  Pulse pulse(context);
  std::vector<uint64_t> bits;
  for (int64_t row = 0; row < box.rows(); ++row, pulse(1 + 64 * std::ssize(bits))) open_row(board, row, bits);
}

FlatBoard FlatBoard::plain(const System& system, const Box& box, Context& context) {
  return {system, flatten(system, box, {}, false, context), context};
}

void FlatBoard::open_run(int64_t plane, int64_t line, Span run) {
  outline_.cover(plane, line, run);
  const int64_t first = origin_ + layout_.offset(cell_in_order(layout_.order, plane, line, run.lo));
  // The cells of one phase have consecutive indices.
  for (int64_t i = 0; i < std::min(period(), run.size()); ++i) {
    const int64_t cells = run.size() <= period() ? 1 : (run.size() - i - 1) / period() + 1;
    std::memset(&open_[place(first + i)], -1, cells);
  }
}

void FlatBoard::open_solid(const Board& board, Context& context) {
  const Slices slices(board, layout_.box, layout_.order);
  const auto first = [&](int rank) { return coordinate(layout_.box.lo, layout_.order[rank]); };
  Pulse pulse(context);
  outline_.for_each([&](int64_t plane, int64_t line, Span /*empty*/) {
    const Span cells = slices.cells_in(first(0) + plane, first(1) + line);
    slices.for_each_run(first(0) + plane, first(1) + line, cells, [&](Span run) {
      open_run(plane, line, {run.lo - first(2), run.hi - first(2)});
    });
    pulse(1 + cells.size() / 16);
  });
  for (const Cell cell : board.closed) {
    if (const auto at = position(cell)) open_[place(*at)] = 0;
  }
}

void FlatBoard::open_row(const Board& board, int64_t row, std::vector<uint64_t>& bits) {
  const Box& box = layout_.box;
  const Span cols = overlap(board.row_span(box.lo.row + row), box.span(1));
  bits.resize((cols.size() + 63) / 64);
  if (cols.empty()) return;
  board.open_bits(box.lo.row + row, cols, bits.data());
  for (int64_t word = 0; word < std::ssize(bits); ++word) {
    const int64_t first = cols.lo - box.lo.col + 64 * word;
    for (uint64_t left = bits[word]; left != 0;) {
      const int lowest = std::countr_zero(left);
      const Span run{first + lowest, first + lowest + std::countr_one(left >> lowest) - 1};
      // Adding its lowest bit carries a run of ones away.
      left &= left + (uint64_t{1} << lowest);
      if (layout_.order[2] == 1) {
        open_run(0, row, run);
      } else {
        for (int64_t col = run.lo; col <= run.hi; ++col) open_run(0, col, {row, row});
      }
    }
  }
}

std::optional<int64_t> FlatBoard::position(Cell cell) const {
  if (!layout_.box.contains(cell)) return {};
  cell = cell - layout_.box.lo;
  const auto along = [&](int rank) { return coordinate(cell, layout_.order[rank]); };
  if (!outline_.span(along(0), along(1)).contains(along(2))) return {};
  const int64_t position = origin_ + layout_.offset(cell);
  return can_stand(place(position)) ? std::optional(position) : std::nullopt;
}

Runs FlatBoard::places(const Ends& ends, const Box& board_box, bool closed) const {
  const Buffer<int8_t>& mask = closed ? closed_ : open_;
  Runs runs;
  if (mask.empty()) return runs;
  if (ends.any) {
    for (int64_t i = 0; i < std::ssize(mask); ++i) {
      if (mask[i] != 0) append(runs, {i, i});
    }
    return runs;
  }
  std::vector<int64_t> found;
  const auto add = [&](Cell cell) {
    if (const auto at = position(cell); at && mask[place(*at)] != 0) found.push_back(place(*at));
  };
  for (const Cell cell : ends.cells) add(cell);
  for (const int axis : {0, 1}) {
    Box edge = layout_.box;
    coordinate(edge.lo, axis) = coordinate(board_box.hi, axis);
    if (axis == 0 ? ends.last_row : ends.last_col) for_each_cell(edge, add);
  }
  std::sort(found.begin(), found.end());
  for (const int64_t i : found) append(runs, {i, i});
  return runs;
}

Runs FlatBoard::runs_inside(const std::vector<Limit>& polygon, int64_t grain) const {
  struct Side {
    Cell normal;
    int64_t slope;
    int64_t most;
  };
  std::vector<Side> sides;
  for (const Limit& limit : polygon) {
    const Int128 most =
        std::clamp<Int128>(limit.most - dot(limit.normal, layout_.box.lo), -4 * kFar, 4 * kFar);
    sides.push_back({limit.normal, coordinate(limit.normal, layout_.order[2]), static_cast<int64_t>(most)});
  }
  Runs runs;
  outline_.for_each([&](int64_t plane, int64_t line, Span span) {
    const Cell first = cell_in_order(layout_.order, plane, line, 0);
    for (const auto& [normal, slope, most] : sides) {
      const int64_t room = most - normal.row * first.row - normal.col * first.col - normal.z * first.z;
      // A slope is at most 2 in size, so a shift divides by it, rounding down.
      if (slope > 0) span.hi = std::min(span.hi, room >> (slope - 1));
      if (slope < 0) span.lo = std::max(span.lo, -(room >> (-slope - 1)));
      if (span.empty() || (slope == 0 && room < 0)) return;
    }
    if (span.empty()) return;
    const int64_t base = origin_ + layout_.offset(first);
    append(runs, {(base + span.lo) / period() & -grain, (base + span.hi) / period() | (grain - 1)});
  });
  return runs;
}

}  // namespace wc
