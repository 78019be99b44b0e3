// A system's rectangles of jumps, and an order in which to fill a row's layers.
#pragma once

#include "system/jump_windows.hpp"
#include "system/system.hpp"

namespace wc::ranges {

/// Layers that feed each other along a row, which is therefore made a cell at a time in one direction.
struct Chain {
  std::vector<int> layers;
  int64_t direction = 1;
  /// Within the row: from earlier chains, and from its own layers.
  std::vector<JumpWindow> fed{};
  std::vector<JumpWindow> own{};
};

/// Cells and jumps are in its terms: a row and a column, counted from the origin.
struct Scheme {
  Cell origin;
  Cell down{1, 0};
  Cell across{0, 1};
  int64_t rows = 0;
  int64_t cols = 0;
  /// Reversed for departures.
  Layers layers;
  /// Those from earlier rows; or under a limit on the steps, all of them.
  std::vector<JumpWindow> windows{};
  std::vector<Chain> chains{};

  [[nodiscard]] Cell to_board(int64_t row, int64_t col) const { return origin + row * down + col * across; }
  [[nodiscard]] size_t all_windows() const;
  /// How many earlier rows must be kept.
  [[nodiscard]] int64_t rows_back() const;
};

/// Nothing if the jumps go both ways along each axis, or can cycle within a row, and steps are not limited.
std::optional<Scheme> scheme_of(const System& system);

}  // namespace wc::ranges
