#include "model/moves.hpp"

#include <algorithm>
#include <numeric>

#include "base/words.hpp"

namespace wc {
namespace {

// The first and the last of each line along an axis.
void keep_line_ends(std::vector<Cell>& steps, int axis) {
  const auto line_of = [&](Cell step) { return coordinate(step, axis) = 0, step; };
  std::ranges::sort(steps, {}, [&](Cell step) { return std::pair(line_of(step), step); });
  std::vector<Cell> ends;
  for (size_t i = 0; i < steps.size(); ++i) {
    if (i == 0 || i + 1 == steps.size() || line_of(steps[i - 1]) != line_of(steps[i + 1]))
      ends.push_back(steps[i]);
  }
  steps = std::move(ends);
}

}  // namespace

bool Moves::has_rays() const { return std::ranges::any_of(list, &Move::ray); }

bool Moves::has_guards() const { return std::ranges::any_of(list, &Move::guarded); }

bool Moves::has_ranges() const {
  return std::ranges::any_of(list, [](const Move& move) { return move.extent != Cell{}; });
}

bool Moves::has_multiplicities() const {
  return std::ranges::any_of(list, [](const Move& move) { return move.ways > 1; });
}

double Moves::total_ways() const {
  double total = 0;
  for (const Move& move : list) total += static_cast<double>(move.ways) * move.jumps().volume();
  return total;
}

Moves Moves::as_written() const {
  Moves written{axes};
  for (Move move : list) {
    move.step = move.written();
    move.wrapped_by = {};
    if (written.list.empty() || move != written.list.back() || move.name != written.list.back().name)
      written.list.push_back(move);
  }
  return written;
}

Moves Moves::reversed() const {
  Moves back = *this;
  for (Move& move : back.list) move.step = -move.step - move.extent, move.wrapped_by = -move.wrapped_by;
  return back;
}

Moves Moves::extremes() const {
  constexpr size_t kFewMoves = 64;
  if (size() <= kFewMoves && !has_ranges()) return *this;
  Moves kept{axes};
  std::vector<Cell> steps;
  for (const Move& move : list) {
    if (move.ray) kept.list.push_back(move);
    const Cell sides{int{move.extent.row > 0}, int{move.extent.col > 0}, int{move.extent.z > 0}};
    for_each_cell(move.ray ? Box{} : Box{{}, sides}, [&](Cell far) {
      steps.push_back(move.step +
                      Cell{far.row * move.extent.row, far.col * move.extent.col, far.z * move.extent.z});
    });
  }
  for (int axis = 0; axis < axes; ++axis) keep_line_ends(steps, axis);
  for (const Cell step : steps) kept.list.push_back({step});
  return kept;
}

char usual_name(Cell step) {
  if (step.z != 0 || dot(step, step) != 1) return 0;
  return step.row > 0 ? 'D' : step.row < 0 ? 'U' : step.col > 0 ? 'R' : 'L';
}

std::string spell(const Move& move, int axes) {
  std::vector<std::string> parts;
  for (int axis = 0; axis < axes; ++axis) {
    const Span span = move.jumps().span(axis);
    parts.push_back(span.size() == 1 ? std::to_string(span.lo) : fmt::format("{}..{}", span.lo, span.hi));
  }
  return joined(parts, ",") + (move.ray ? "*" : "") + (move.ways > 1 ? fmt::format(":{}", move.ways) : "") +
         (move.guarded ? " (octile)" : "");
}

int64_t stride_of(Cell step) { return std::gcd(std::gcd(step.row, step.col), step.z); }

Cell direction_of(Cell step) {
  const int64_t stride = std::max<int64_t>(stride_of(step), 1);
  return {step.row / stride, step.col / stride, step.z / stride};
}

}  // namespace wc
