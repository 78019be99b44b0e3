#include "system/reachable.hpp"

namespace wc {
namespace {

// More than a ray can gain along any normal, and small enough to multiply by a number of steps.
constexpr Int128 kRaySpeed = Int128{16} * kFar;

Int128 support(const Box& box, Cell normal) {
  return dot(normal, {normal.row > 0 ? box.hi.row : box.lo.row, normal.col > 0 ? box.hi.col : box.lo.col,
                      normal.z > 0 ? box.hi.z : box.lo.z});
}

Int128 support(const Ends& ends, const Box& box, Cell normal) {
  if (!ends.is_listed()) return support(ends.bounds(box), normal);
  Int128 most = -kRaySpeed;
  for (const Cell cell : ends.cells) most = std::max(most, dot(normal, cell));
  return most;
}

Int128 speed(const Moves& moves, Cell normal, bool may_wait) {
  Int128 most = may_wait ? 0 : -kRaySpeed;
  for (const Move& move : moves) {
    const Int128 gain = dot(normal, move.step);
    most = std::max(most, move.ray && gain > 0 ? kRaySpeed : gain);
  }
  return most;
}

// These give the exact shape for every preset, and for every set of king's moves.
std::vector<Cell> normals(int axes) {
  std::vector<Cell> all{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
  for_each_cell(axes == 3 ? Box{{-1, -1, -1}, {1, 1, 1}} : Box{{-2, -2, 0}, {2, 2, 0}}, [&](Cell normal) {
    const bool slanted = int{normal.row != 0} + int{normal.col != 0} + int{normal.z != 0} > 1;
    if (slanted && std::abs(normal.row * normal.col) != 4) all.push_back(normal);
  });
  return all;
}

}  // namespace

Reachable::Reachable(const Walks& walks) : window_(walks.system->window), steps_(walks.steps) {
  const System& system = *walks.system;
  for (const Cell normal : normals(system.board.axes)) {
    bounds_.push_back({normal, support(walks.start, system.board.box, normal),
                       speed(system.moves, normal, walks.late_start || walks.by_cost),
                       support(walks.end, system.board.box, normal),
                       speed(system.moves, -normal, walks.early_end || walks.by_cost)});
  }
}

// The lesser of two lines is greatest at an end of the range, or next to where they cross.
Int128 Reachable::farthest(const Bound& bound, Span times) const {
  const auto at = [&](Int128 time) {
    time = std::clamp<Int128>(time, times.lo, times.hi);
    return std::min(bound.start + time * bound.away, bound.end + (steps_ - time) * bound.back);
  };
  const Int128 closing = bound.away + bound.back;
  const Int128 crossing = closing == 0 ? 0 : (bound.end + steps_ * bound.back - bound.start) / closing;
  return std::max({at(times.lo), at(times.hi), at(crossing), at(crossing + 1)});
}

Box Reachable::box(Span times) const {
  Box box;
  for (int axis = 0; axis < 3; ++axis) {
    const Span all = window_.span(axis);
    const size_t up = 2 * static_cast<size_t>(axis);
    coordinate(box.hi, axis) = std::clamp<Int128>(farthest(bounds_[up], times), all.lo - 1, all.hi);
    coordinate(box.lo, axis) = std::clamp<Int128>(-farthest(bounds_[up + 1], times), all.lo, all.hi + 1);
  }
  return box;
}

std::vector<Limit> Reachable::polygon(Span times) const {
  std::vector<Limit> sides;
  for (const Bound& bound : bounds_) {
    const Int128 most = farthest(bound, times);
    if (most < support(window_, bound.normal)) sides.push_back({bound.normal, most});
  }
  return sides;
}

}  // namespace wc
