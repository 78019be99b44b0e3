// A half-space meets a line in a ray, which one division finds. So a line costs by the length of the
// condition, never by the number of its cells.
#include "model/region.hpp"

#include <utility>

#include "model/sieve.hpp"

namespace wc {
namespace {

using Clause = Region::Clause;

// Rounds down. 64-bit division is several times faster, and a slope of 1 needs none.
Int128 floor_quotient(Int128 number, int64_t divisor) {
  if (divisor == 1) return number;
  const Int128 folded = number < 0 ? ~number : number;
  const Int128 quotient = folded >> 63 == 0 ? static_cast<int64_t>(folded) / divisor : folded / divisor;
  return number < 0 ? ~quotient : quotient;
}

// The cells origin + x along the axis. The origin is 0 on that axis.
struct Line {
  Line(Cell cell, int along) : origin(cell), axis(along) { coordinate(origin, axis) = 0; }

  [[nodiscard]] Span cut(const HalfSpace& side, Span within) const {
    const Int128 room = side.limit - dot(side.normal, origin);
    const int64_t slope = coordinate(side.normal, axis);
    if (slope == 0) return room >= 0 ? within : Span{};
    if (slope > 0) {
      const Int128 last = floor_quotient(room, slope);
      if (last < within.lo) return {};
      return {within.lo, static_cast<int64_t>(std::min<Int128>(last, within.hi))};
    }
    const Int128 first = -floor_quotient(room, -slope);
    if (first > within.hi) return {};
    return {static_cast<int64_t>(std::max<Int128>(first, within.lo)), within.hi};
  }

  Cell origin;
  int axis;
};

bool clause_holds(const Clause& clause, Cell cell) {
  for (const HalfSpace& side : clause.sides) {
    if ((dot(side.normal, cell) <= side.limit) == clause.any) return clause.any;
  }
  for (const Clause& part : clause.parts) {
    if (clause_holds(part, cell) == clause.any) return clause.any;
  }
  return !clause.any;
}

// Holds the clause's cells. It may be too long only where an `or` lies inside an `and`.
Span outline(const Clause& clause, const Line& line, Span within) {
  Span found;
  if (clause.any) {
    for (const HalfSpace& side : clause.sides) found = hull(found, line.cut(side, within));
    for (const Clause& part : clause.parts) found = hull(found, outline(part, line, within));
    return found;
  }
  for (const HalfSpace& side : clause.sides) within = line.cut(side, within);
  for (const Clause& part : clause.parts) within = outline(part, line, within);
  return within;
}

// Whether a condition holds at the start of a span, and a point up to which that does not change.
struct Stretch {
  bool holds;
  int64_t last;
};

Stretch stretch_of(const Clause& clause, const Line& line, Span ahead) {
  int64_t last = ahead.hi;
  for (const HalfSpace& side : clause.sides) {
    const Span kept = line.cut(side, ahead);
    const bool holds = kept.contains(ahead.lo);
    const Stretch own{holds, holds ? kept.hi : kept.empty() ? ahead.hi : kept.lo - 1};
    if (own.holds == clause.any) return own;
    last = std::min(last, own.last);
  }
  for (const Clause& part : clause.parts) {
    const Stretch own = stretch_of(part, line, ahead);
    if (own.holds == clause.any) return own;
    last = std::min(last, own.last);
  }
  return {!clause.any, last};
}

// Leaving out a part of an `and`, or giving up on an `or`, only makes the cover larger.
std::vector<Polyhedron> cover_of(const Clause& clause, size_t most) {
  std::vector<Polyhedron> pieces;
  if (clause.any) {
    for (const HalfSpace& side : clause.sides) pieces.push_back({side});
    for (const Clause& part : clause.parts) {
      for (Polyhedron& piece : cover_of(part, most)) pieces.push_back(std::move(piece));
    }
    return pieces.size() <= most ? pieces : std::vector<Polyhedron>(1);
  }
  pieces.push_back(clause.sides);
  for (const Clause& part : clause.parts) {
    std::vector<Polyhedron> crossed;
    for (const Polyhedron& other : cover_of(part, most / std::max<size_t>(pieces.size(), 1))) {
      for (Polyhedron piece : pieces) {
        piece.insert(piece.end(), other.begin(), other.end());
        crossed.push_back(std::move(piece));
      }
    }
    pieces = std::move(crossed);
  }
  return pieces;
}

// Fourier-Motzkin elimination: each upper bound on the axis is paired with each lower one. Sides whose
// products could overflow are left out, and so are pairs past a few; that only makes the shadow larger.
Polyhedron shadow_of(const Polyhedron& piece, int axis) {
  constexpr size_t kMostSides = 64;
  const auto is_small = [](const HalfSpace& side) {
    const auto [row, col, z] = side.normal;
    return std::max({std::abs(row), std::abs(col), std::abs(z)}) < (1 << 29) &&
           std::max(side.limit, -side.limit) < (Int128{1} << 90);
  };
  Polyhedron sides;
  for (const HalfSpace& upper : piece) {
    const int64_t up = coordinate(upper.normal, axis);
    if (up == 0) sides.push_back(upper);
    for (const HalfSpace& lower : piece) {
      const int64_t down = -coordinate(lower.normal, axis);
      if (up > 0 && down > 0 && sides.size() < kMostSides && is_small(upper) && is_small(lower))
        sides.push_back({down * upper.normal + up * lower.normal, down * upper.limit + up * lower.limit});
    }
  }
  return sides;
}

}  // namespace

Region::Region(Clause root, std::shared_ptr<Sieve> sieve)
    : root_(std::move(root)),
      sieve_(std::move(sieve)),
      is_union_of_polyhedra_(std::ranges::all_of(
          root_.parts, [&](const Clause& part) { return root_.any && part.parts.empty(); })) {}

bool Region::contains(Cell cell) const {
  return clause_holds(root_, cell) && (!sieve_ || sieve_->keeps(cell));
}

Span Region::extent(Cell cell, int axis, Span within) const {
  within = outline(root_, Line(cell, axis), within);
  if (is_union_of_polyhedra_) return within;
  Span found;
  for (Span run; !(run = first_linear_run(cell, axis, within)).empty(); within.lo = run.hi + 1) {
    found = hull(found, run);
  }
  return found;
}

Span Region::first_run(Cell cell, int axis, Span within) const {
  const auto is_kept = [&](int64_t x) { return coordinate(cell, axis) = x, sieve_->keeps(cell); };
  for (Span run; !within.empty() && !(run = first_linear_run(cell, axis, within)).empty();
       within.lo = run.hi + 1) {
    if (!sieve_) return run;
    int64_t first = run.lo;
    while (first <= run.hi && !is_kept(first)) ++first;
    int64_t last = first;
    while (last < run.hi && is_kept(last + 1)) ++last;
    if (first <= run.hi) return {first, last};
  }
  return {};
}

Span Region::first_linear_run(Cell cell, int axis, Span within) const {
  const Line line(cell, axis);
  if (has_convex_linear_part()) return outline(root_, line, within);
  Span run;
  while (!within.empty()) {
    const Stretch stretch = stretch_of(root_, line, within);
    if (stretch.holds) {
      run = hull(run, {within.lo, stretch.last});
    } else if (!run.empty()) {
      break;
    }
    within.lo = stretch.last + 1;
  }
  return run;
}

std::vector<Polyhedron> Region::cover(size_t most) const { return cover_of(root_, most); }

Region Region::shadow(int axis) const {
  constexpr size_t kMostShadows = 16;
  Clause shadows{.any = true};
  for (const Polyhedron& piece : cover(kMostShadows))
    shadows.parts.push_back({.sides = shadow_of(piece, axis)});
  return Region(std::move(shadows));
}

}  // namespace wc
