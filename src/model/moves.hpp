// A move set. Two of its moves lead from one cell to the same cell only if their names differ.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/geometry.hpp"

namespace wc {

inline constexpr int64_t kLongestMove = 1'000'000'000;
/// As typed, where a range is one move.
inline constexpr size_t kMostMoves = 4096;
/// Ranges are written out as jumps if there are no more than this.
inline constexpr size_t kMostJumps = 1 << 17;

struct Move {
  Cell step;
  /// Any positive multiple of the step, never onto or across a closed multiple.
  bool ray = false;
  /// An `octile` diagonal: it needs both cells beside it open, and its length is sqrt(2). Others have
  /// length 1.
  bool guarded = false;
  /// How many different moves this one stands for.
  uint64_t ways = 1;
  /// A letter, or 0.
  char name = 0;
  /// For a range that is too wide to write out: its jumps run from `step` to `step + extent`.
  Cell extent{};
  /// On a wrapped board, the sides by which the step differs from the move as it was written.
  Cell wrapped_by{};

  [[nodiscard]] Cell written() const { return step - wrapped_by; }
  [[nodiscard]] Box jumps() const { return {step, step + extent}; }
  /// Whether they go to the same cells, whatever their names.
  friend bool operator==(const Move& a, const Move& b) {
    return a.jumps() == b.jumps() && a.ray == b.ray && a.guarded == b.guarded && a.ways == b.ways;
  }
};

/// In the order that lists of routes follow.
struct Moves {
  int axes = 2;
  std::vector<Move> list{};
  /// Whether two moves can lead from one cell to the same cell.
  bool has_twins = false;

  [[nodiscard]] auto begin() const { return list.begin(); }
  [[nodiscard]] auto end() const { return list.end(); }
  [[nodiscard]] size_t size() const { return list.size(); }
  const Move& operator[](size_t i) const { return list[i]; }

  [[nodiscard]] bool has_rays() const;
  [[nodiscard]] bool has_guards() const;
  [[nodiscard]] bool has_ranges() const;
  [[nodiscard]] bool has_multiplicities() const;
  [[nodiscard]] double total_ways() const;
  /// Before a wrapped board made several of each.
  [[nodiscard]] Moves as_written() const;
  /// The moves that retrace these.
  [[nodiscard]] Moves reversed() const;
  /// Few moves, and no range, with the same convex hull: enough to tell where routes can go.
  [[nodiscard]] Moves extremes() const;
};

/// R, D, L or U for a step to a neighbour; else 0.
char usual_name(Cell step);
/// As `--moves` takes it, like "0,1*:2".
std::string spell(const Move& move, int axes);
/// The greatest common divisor of its coordinates.
int64_t stride_of(Cell step);
/// The shortest step that points the same way; 0,0 for 0,0.
Cell direction_of(Cell step);

}  // namespace wc
