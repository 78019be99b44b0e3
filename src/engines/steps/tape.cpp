#include "engines/steps/tape.hpp"

#include <bit>
#include <cstring>

namespace wc::steps {
namespace {

int64_t round_up(int64_t value, int64_t grain) { return (value + grain - 1) / grain * grain; }

}  // namespace

Tape::Tape(const Board& board, Layout layout, Context& context) : layout_(std::move(layout)) {
  const Box& box = layout_.box;
  int64_t longest = 0;
  for (const Move& move : layout_.moves) longest = std::max(longest, std::abs(layout_.offset(move.step)));
  margin_ = round_up(longest / period() + 1, kGrain);
  length_ = round_up(layout_.extent.size() / period() + 1, kGrain) + 2 * margin_;
  origin_ = margin_ * period() - layout_.extent.lo;
  lines_across_ = box.span(layout_.order[1]).size();
  const int64_t lines = box.span(layout_.order[0]).size() * lines_across_;
  lease_ = context.reserve(static_cast<double>(length_) * static_cast<double>(period()) +
                               sizeof(Span) * static_cast<double>(lines),
                           "the cells in reach");
  open_.resize(length_ * period());
  std::memset(open_.data(), 0, open_.size());
  spans_.resize(lines);

  Pulse pulse(context);
  if (board.axes == 3) {
    for_each_cell(box, [&](Cell cell) {
      if (board.is_open(cell)) open_cell(cell - box.lo);
      pulse();
    });
    return;
  }
  std::vector<uint64_t> bits;
  for (int64_t row = 0; row < box.rows(); ++row, pulse(1 + 64 * std::ssize(bits))) open_row(board, row, bits);
}

Tape Tape::plain(const Question& question, const Box& box, Context& context) {
  return {question.board, lay_out(question, box, {}, false, context), context};
}

Cell Tape::corner(int64_t line) const {
  Cell cell;
  coordinate(cell, layout_.order[0]) = line / lines_across_;
  coordinate(cell, layout_.order[1]) = line % lines_across_;
  return cell;
}

int64_t Tape::line_of(Cell cell) const {
  return coordinate(cell, layout_.order[0]) * lines_across_ + coordinate(cell, layout_.order[1]);
}

void Tape::open_cell(Cell cell) {
  open_[place(origin_ + layout_.offset(cell))] = -1;
  const int64_t along = coordinate(cell, layout_.order[2]);
  Span& span = spans_[line_of(cell)];
  span = hull(span, {along, along});
}

void Tape::open_row(const Board& board, int64_t row, std::vector<uint64_t>& bits) {
  const Box& box = layout_.box;
  const Span cols = overlap(board.row_span(box.lo.row + row), box.span(1));
  bits.resize((cols.size() + 63) / 64);
  if (cols.empty()) return;
  board.open_bits(box.lo.row + row, cols, bits.data());
  const bool is_line = layout_.order[2] == 1;
  for (int64_t word = 0; word < std::ssize(bits); ++word) {
    const Cell first{row, cols.lo - box.lo.col + 64 * word};
    const int64_t base = origin_ + layout_.offset(first);
    if (is_line && bits[word] != 0) {
      spans_[row] = hull(spans_[row], {first.col + std::countr_zero(bits[word]),
                                       first.col + 63 - std::countl_zero(bits[word])});
    }
    for (uint64_t left = bits[word]; left != 0; left &= left - 1) {
      if (is_line) {
        open_[place(base + std::countr_zero(left))] = -1;
      } else {
        open_cell({row, first.col + std::countr_zero(left)});
      }
    }
  }
}

std::optional<int64_t> Tape::position(Cell cell) const {
  if (!layout_.box.contains(cell)) return {};
  cell = cell - layout_.box.lo;
  if (!spans_[line_of(cell)].contains(coordinate(cell, layout_.order[2]))) return {};
  const int64_t position = origin_ + layout_.offset(cell);
  return open_[place(position)] != 0 ? std::optional(position) : std::nullopt;
}

Runs Tape::places(const Ends& ends, const Box& board_box) const {
  Runs runs;
  if (ends.any) {
    for (int64_t i = 0; i < std::ssize(open_); ++i) {
      if (open_[i] != 0) append(runs, {i, i});
    }
    return runs;
  }
  std::vector<int64_t> found;
  const auto add = [&](Cell cell) {
    if (const auto at = position(cell)) found.push_back(place(*at));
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

Runs Tape::runs_inside(const std::vector<Limit>& polygon, int64_t grain) const {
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
  for (int64_t line = 0; line < std::ssize(spans_); ++line) {
    Span span = spans_[line];
    const Cell first = corner(line);
    for (const auto& [normal, slope, most] : sides) {
      const int64_t room = most - normal.row * first.row - normal.col * first.col - normal.z * first.z;
      // A slope is at most 2 in size, so a shift divides by it, rounding down.
      if (slope > 0) span.hi = std::min(span.hi, room >> (slope - 1));
      if (slope < 0) span.lo = std::max(span.lo, -(room >> (-slope - 1)));
      if (slope == 0 && room < 0) span.hi = -1;
    }
    if (span.empty()) continue;
    const int64_t base = origin_ + layout_.offset(first);
    append(runs, {(base + span.lo) / period() & -grain, (base + span.hi) / period() | (grain - 1)});
  }
  return runs;
}

}  // namespace wc::steps
