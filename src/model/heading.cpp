// The headings form an open cone, dual to the cone of the moves. Its edges are perpendicular to the
// extreme moves, and the sum of its edges lies inside it.
#include "model/heading.hpp"

#include <algorithm>
#include <array>

namespace wc {
namespace {

constexpr std::array<Cell, 3> kAxisSteps{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

bool leads_by(const Moves& moves, Cell heading, int least) {
  return std::ranges::all_of(moves, [&](const Move& move) { return dot(heading, move.step) >= least; });
}

// Small headings first: they give the orders that people expect, like "by row" or "by r + c".
std::optional<Cell> small_heading(const Moves& moves) {
  const int64_t deep = moves.axes == 3 ? 1 : 0;
  for (int64_t size = 1; size <= 3; ++size) {
    for (int64_t row = size; row >= -size; --row) {
      for (int64_t col = size; col >= -size; --col) {
        for (int64_t z = size * deep; z >= -size * deep; --z) {
          const Cell heading{row, col, z};
          if (std::abs(row) + std::abs(col) + std::abs(z) == size && leads_by(moves, heading, 1))
            return heading;
        }
      }
    }
  }
  return std::nullopt;
}

}  // namespace

Cell cross(Cell a, Cell b) {
  return {a.col * b.z - a.z * b.col, a.z * b.row - a.row * b.z, a.row * b.col - a.col * b.row};
}

std::optional<Cell> heading_of(const Moves& all) {
  const Moves moves = all.extremes();
  if (const auto heading = small_heading(moves)) return heading;
  for (const Move& move : moves) {
    if (std::ranges::any_of(moves, [&](const Move& other) { return other.step == -move.step; })) return {};
  }
  // Crossing with the axes covers move sets that lie in a plane or on a line. Adding an edge that every
  // move follows or is square to never spoils a move that is already led.
  Cell sum;
  const auto add_edges = [&](Cell a, Cell b) {
    const Cell normal = direction_of(cross(a, b));
    for (const Cell edge : {normal, -normal}) {
      const auto newly_led = [&](const Move& m) { return dot(sum, m.step) == 0 && dot(edge, m.step) > 0; };
      if (leads_by(moves, edge, 0) && std::ranges::any_of(moves, newly_led)) sum = sum + edge;
    }
  };
  for (const Move& move : moves) {
    for (const Cell axis : kAxisSteps) add_edges(move.step, axis);
    for (size_t i = 0; moves.axes == 3 && i < moves.size(); ++i) add_edges(move.step, moves[i].step);
  }
  for (const Cell axis : kAxisSteps) add_edges(axis, cross(axis, moves[0].step));
  const bool small = std::max({std::abs(sum.row), std::abs(sum.col), std::abs(sum.z)}) <= kFar;
  return small && leads_by(moves, sum, 1) ? std::optional(direction_of(sum)) : std::nullopt;
}

}  // namespace wc
