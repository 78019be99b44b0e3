// Independent moves are right, down and deeper in another basis. A course is a question from one start in
// that basis, where a point holds how often each move is made on the way to it.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "system/system.hpp"

namespace wc::sparse {

/// What the cost of a course depends on.
struct Shape {
  /// No point of the course passes it on any axis.
  Cell far;
  /// At most so many points stop routes, and so many are asked about.
  double blockers = 0;
  double targets = 0;
  /// Routes keep to col - row <= wall. It is never negative, and comes only with two moves.
  std::optional<int64_t> wall{};
  /// The multiplicity of the move along each axis.
  std::array<uint64_t, 3> ways{1, 1, 1};

  [[nodiscard]] int64_t steps() const { return far.row + far.col + far.z; }
  [[nodiscard]] int64_t longest_side() const { return std::max({far.row, far.col, far.z}); }
  /// About how many multinomials a count takes.
  [[nodiscard]] double multinomials() const;
  /// No count has more bits, without the multiplicities; and what those add.
  [[nodiscard]] double bits() const;
  [[nodiscard]] double weight_bits() const;
};

struct Point {
  Cell at;
  /// No route goes on from it.
  bool blocks = false;
};

struct Course {
  Shape shape;
  /// Sorted and distinct. The start is 0,0,0.
  std::vector<Point> points;
  /// For each cell asked about, its place in `points`; nothing if no route ends there.
  std::vector<std::optional<size_t>> targets;
};

/// Coordinates in terms of up to three independent moves.
class Basis {
 public:
  /// Nothing unless the moves are independent jumps.
  static std::optional<Basis> of(const Moves& moves);

  /// How often each move is made to go `offset`, or nothing if no route goes there.
  [[nodiscard]] std::optional<std::array<Int128, 3>> moves_to(Cell offset) const;
  /// The same with fractions of moves, and backward ones, allowed; rounded toward 0.
  [[nodiscard]] std::array<Int128, 3> nearly(Cell offset) const;

 private:
  std::array<Cell, 3> duals_;
  Int128 volume_ = 0;
  size_t moves_ = 0;
};

/// A part of a question: from one cell to any of `ends`, or to each cell of the series if that is empty.
struct Leg {
  Cell start;
  std::span<const Cell> ends;
};

/// Nothing if the board's edges cut the routes in a way that one mirror cannot undo.
std::optional<Shape> shape_of(const System& system, const Basis& basis, const Leg& leg);
/// The leg must have a shape.
Course course_of(const System& system, const Basis& basis, const Leg& leg);

}  // namespace wc::sparse
