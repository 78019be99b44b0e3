// Exact right/down or Delannoy counts on an 8 x 8 tile, with no carries inside it.
//
// A number is the sum of limb[i] * 2^(50 i), where a limb may use all its 64 bits. On the way in, each limb
// hands its bits past 50 to the next, which leaves it below 2^50 + 2^14. A cell of the tile is a sum of at
// most C(16, 8) = 12,870 < 2^13.7 of the incoming numbers, so no limb overflows before it is stored.
// With the diagonal move it is a sum of at most 265,729 < 2^18.1, so a limb has 45 bits.
#pragma once

#include <cstdint>

#include "base/machine.hpp"

namespace wc::sweep {

inline constexpr int64_t kTileSide = 8;

struct TileForm {
  bool diagonal = false;

  [[nodiscard]] constexpr int limb_bits() const { return diagonal ? 45 : 50; }
  /// With the diagonal move, the left side has one more: the number above it, which the first cell reads.
  [[nodiscard]] constexpr int64_t numbers() const { return diagonal ? kTileSide + 1 : kTileSide; }
};

/// The numbers along one side of a tile, `stride` limbs apart. Each is aligned for the widest vector, has a
/// zero before its first limb, and zeros after its last up to a multiple of 8.
struct TileSide {
  uint64_t* limbs = nullptr;
  int64_t stride = 0;
};

/// Replaces the numbers above the tile by those of its last row, and the numbers left of it by those of its
/// last column. Bit 8r + c of `open` is the cell r,c. Limb `limbs - 1` of every number is 0.
using TileKernel = void (*)(TileSide top, TileSide left, int64_t limbs, uint64_t open);
TileKernel tile_kernel(Simd simd, TileForm form);

}  // namespace wc::sweep
