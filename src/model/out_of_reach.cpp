#include "model/out_of_reach.hpp"

#include <array>
#include <set>

namespace wc {
namespace {

constexpr size_t kMostMovesTested = 64;
constexpr size_t kMostPairsOfEnds = 64;
constexpr size_t kMostCellsWalledIn = 256;

using Vector = std::array<Integer, 3>;

bool suits_tests(const Setting& setting) {
  return setting.start.is_listed() && setting.end.is_listed() && !setting.board.wraps() &&
         !setting.moves.has_ranges() && setting.moves.size() <= kMostMovesTested &&
         setting.start.cells.size() * setting.end.cells.size() <= kMostPairsOfEnds;
}

Vector vector_of(Cell cell) { return {Integer(cell.row), Integer(cell.col), Integer(cell.z)}; }

// Takes from `a` as many times `b` as go into it on this axis.
void reduce(Vector& a, const Vector& b, int axis) {
  const Integer times = a[axis] / b[axis];
  for (int i = 0; i < 3; ++i) a[i] -= times * b[i];
}

// Whether the way is a sum of moves, each made forward or back any number of times. Euclid's algorithm brings
// the moves to echelon form, an axis at a time.
bool is_in_lattice(Cell way, const Moves& moves) {
  std::vector<Vector> steps;
  for (const Move& move : moves) steps.push_back(vector_of(move.step));
  Vector rest = vector_of(way);
  for (int axis = 0; axis < 3; ++axis) {
    Vector pivot{};
    for (Vector& step : steps) {
      while (step[axis] != 0) {
        reduce(pivot, step, axis);
        pivot.swap(step);
      }
    }
    if (pivot[axis] != 0) reduce(rest, pivot, axis);
    if (rest[axis] != 0) return false;
  }
  return true;
}

// Whether the way leads back along a direction in which no move does. With two axes, the sides of the moves'
// cone are among the directions tried.
bool is_outside_cone(Cell way, const Moves& moves) {
  std::vector<Cell> normals{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  for (const Move& move : moves) normals.push_back({-move.step.col, move.step.row});
  return std::ranges::any_of(normals, [&](Cell normal) {
    if (dot(normal, way) > 0) normal = -normal;
    return dot(normal, way) < 0 &&
           std::ranges::all_of(moves, [&](const Move& move) { return dot(normal, move.step) >= 0; });
  });
}

// Floods from one set of ends. A ray reaches just what its single steps do.
bool is_walled_in(const Setting& setting, const std::vector<Cell>& from, const Ends& to, int64_t sign) {
  const Board& board = setting.board;
  std::set<Cell> seen;
  std::vector<Cell> stack;
  const auto visit = [&](Cell cell) {
    if (board.is_open(cell) && seen.insert(cell).second) stack.push_back(cell);
  };
  std::ranges::for_each(from, visit);
  while (!stack.empty()) {
    const Cell cell = stack.back();
    stack.pop_back();
    if (seen.size() > kMostCellsWalledIn || to.contains(cell, board.box)) return false;
    for (const Move& move : setting.moves) {
      const Cell step = sign * move.step;
      if (board.box.contains(cell + step) && !board.walls.stop(cell, step, cell + step)) visit(cell + step);
    }
  }
  return true;
}

}  // namespace

bool moves_miss_the_ends(const Setting& setting) {
  if (!suits_tests(setting)) return false;
  for (const Cell start : setting.start.cells) {
    for (const Cell end : setting.end.cells) {
      if (!is_outside_cone(end - start, setting.moves) && is_in_lattice(end - start, setting.moves))
        return false;
    }
  }
  return true;
}

bool ends_are_out_of_reach(const Setting& setting) {
  if (!suits_tests(setting) || setting.board.stream) return false;
  return moves_miss_the_ends(setting) || is_walled_in(setting, setting.end.cells, setting.start, -1) ||
         is_walled_in(setting, setting.start.cells, setting.end, 1);
}

}  // namespace wc
