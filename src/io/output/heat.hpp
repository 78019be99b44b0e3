// The colours of an atlas, for terminals and pictures alike.
#pragma once

#include <limits>

#include "model/question.hpp"

namespace wc::io {

struct Colour {
  uint8_t red = 0;
  uint8_t green = 0;
  uint8_t blue = 0;
};

/// Black or white, whichever reads better on the ground.
Colour ink_on(Colour ground);

/// What a cell shows: the decimal logarithm of its count, its residue or its statistic, or one of the values
/// below. They are ordered so that a block of cells can show its greatest.
using Heat = double;
inline constexpr Heat kOffBoard = -3e300;
inline constexpr Heat kUnreached = -2e300;
inline constexpr Heat kWall = -1e300;
inline constexpr Heat kInfinite = std::numeric_limits<Heat>::infinity();

inline bool is_counted(Heat heat) { return heat > kWall && heat != kInfinite; }
/// Of number i. A zero count is `kUnreached`, but a zero residue is not.
Heat heat_of(const Numbers& numbers, size_t i);
/// Of a sum or a mean, which may be negative: the value itself, cut to what a double holds.
Heat linear_heat_of(const Numbers& numbers, size_t i);
/// For a cell that no route uses.
Heat heat_without_routes(const Board& board, Cell cell);

/// Spreads the palette from the least to the greatest counted heat that it was shown.
struct HeatScale {
  Heat least = kInfinite;
  Heat most = -kInfinite;

  void cover(Heat heat);
  [[nodiscard]] bool empty() const { return most < least; }
  [[nodiscard]] Colour colour(Heat heat) const;
};

}  // namespace wc::io
