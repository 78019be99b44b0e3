#include "model/reach.hpp"

#include <cassert>

namespace wc {
namespace {

constexpr int64_t kAnywhere = 2 * kFar;

// How far a whole route can get along an axis, in the direction of `sign`.
int64_t farthest(const Setting& setting, int64_t most_moves, int axis, int64_t sign) {
  int64_t longest = 0;
  for (const Move& move : setting.moves) {
    const int64_t gain = sign * coordinate(sign > 0 ? move.step + move.extent : move.step, axis);
    longest = std::max(longest, move.ray && gain > 0 ? kAnywhere : gain);
  }
  return static_cast<int64_t>(std::min<Int128>(Int128{longest} * most_moves, kAnywhere));
}

Box ends_of(const Setting& setting) {
  if (setting.task == Task::arrivals) return setting.window;
  if (setting.task != Task::series_along) return setting.end.bounds(setting.board.box);
  return setting.box_of_terms();
}

}  // namespace

Box reach_of(const Setting& setting, std::optional<int64_t> most_moves) {
  const Box starts =
      setting.task == Task::departures ? setting.window : setting.start.bounds(setting.board.box);
  const Box ends = ends_of(setting);
  Box reach = setting.window;
  for (int axis = 0; axis < setting.board.axes; ++axis) {
    const int64_t up = farthest(setting, most_moves.value_or(kAnywhere), axis, 1);
    const int64_t down = farthest(setting, most_moves.value_or(kAnywhere), axis, -1);
    const Span after_start{starts.span(axis).lo - down, starts.span(axis).hi + up};
    const Span before_end{ends.span(axis).lo - up, ends.span(axis).hi + down};
    const Span span = overlap(reach.span(axis), overlap(after_start, before_end));
    if (span.empty()) return {};
    coordinate(reach.lo, axis) = span.lo;
    coordinate(reach.hi, axis) = span.hi;
  }
  return reach;
}

// Every move climbs along the heading, and the box is only so high.
double most_forward_moves(const Setting& setting, const Box& box) {
  assert(setting.heading);
  if (box.empty()) return 0;
  const Cell heading = *setting.heading;
  Int128 least_gain = dot(heading, setting.moves[0].step);
  for (const Move& move : setting.moves)
    least_gain = std::min(least_gain, -highest_along(move.jumps(), -heading));
  const Int128 moves = (highest_along(box, heading) + highest_along(box, -heading)) / least_gain;
  return std::min(static_cast<double>(moves), box.volume() - 1);
}

}  // namespace wc
