// A move set. No two of its moves ever lead from one cell to the same cell.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/geometry.hpp"

namespace wc {

inline constexpr int64_t kLongestMove = 1'000'000'000;
inline constexpr size_t kMostMoves = 4096;

struct Move {
  Cell step;
  /// Any positive multiple of the step, never onto or across a closed multiple.
  bool ray = false;
  /// An `octile` diagonal: it needs both cells beside it open, and its length is sqrt(2). Others have
  /// length 1.
  bool guarded = false;
  /// How many different moves this one stands for.
  uint64_t ways = 1;

  friend bool operator==(const Move&, const Move&) = default;
};

/// In the order that lists of routes follow.
struct Moves {
  int axes = 2;
  std::vector<Move> list;

  [[nodiscard]] auto begin() const { return list.begin(); }
  [[nodiscard]] auto end() const { return list.end(); }
  [[nodiscard]] size_t size() const { return list.size(); }
  const Move& operator[](size_t i) const { return list[i]; }

  [[nodiscard]] bool has_rays() const;
  [[nodiscard]] bool has_guards() const;
  [[nodiscard]] bool has_multiplicities() const;
  [[nodiscard]] double total_ways() const;
  /// The moves that retrace these.
  [[nodiscard]] Moves reversed() const;
};

Moves parse_moves(std::string_view text);
/// As `--moves` takes it, like "0,1*:2".
std::string spell(const Move& move, int axes);
/// The shortest step that points the same way; 0,0 for 0,0.
Cell direction_of(Cell step);

}  // namespace wc
