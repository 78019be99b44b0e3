#include "model/reach.hpp"

namespace wc {
namespace {

// How far a whole route can get along an axis, in the direction of `sign`.
int64_t farthest(const Question& question, int axis, int64_t sign) {
  constexpr int64_t kAnywhere = 2 * kFar;
  int64_t longest = 0;
  for (const Move& move : question.moves) {
    const int64_t gain = sign * coordinate(move.step, axis);
    longest = std::max(longest, move.ray && gain > 0 ? kAnywhere : gain);
  }
  return static_cast<int64_t>(
      std::min<Int128>(Int128{longest} * question.rules.steps.value_or(kAnywhere), kAnywhere));
}

Box ends_of(const Question& question) {
  if (question.task == Task::arrivals) return question.window;
  if (question.task != Task::series_along) return question.end.bounds(question.board.box);
  return question.box_of_terms();
}

}  // namespace

Box reach_of(const Question& question) {
  const Box starts =
      question.task == Task::departures ? question.window : question.start.bounds(question.board.box);
  const Box ends = ends_of(question);
  Box reach = question.window;
  for (int axis = 0; axis < question.board.axes; ++axis) {
    const int64_t up = farthest(question, axis, 1);
    const int64_t down = farthest(question, axis, -1);
    const Span after_start{starts.span(axis).lo - down, starts.span(axis).hi + up};
    const Span before_end{ends.span(axis).lo - up, ends.span(axis).hi + down};
    const Span span = overlap(reach.span(axis), overlap(after_start, before_end));
    if (span.empty()) return {};
    coordinate(reach.lo, axis) = span.lo;
    coordinate(reach.hi, axis) = span.hi;
  }
  return reach;
}

}  // namespace wc
