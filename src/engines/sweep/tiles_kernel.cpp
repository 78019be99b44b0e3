#include "engines/sweep/tiles_kernel.hpp"

#include "base/simd.hpp"
#define HWY_TARGET_INCLUDE "engines/sweep/tiles_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wc::sweep::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using LimbTag = hn::ScalableTag<uint64_t>;
using Limbs = hn::Vec<LimbTag>;
constexpr int64_t kLimbLanes = hn::MaxLanes(LimbTag());

template <bool kDiagonal>
HWY_INLINE Limbs load_carried(const uint64_t* limbs) {
  constexpr int kLimbBits = TileForm{kDiagonal}.limb_bits();
  const LimbTag tag;
  const Limbs low = hn::And(hn::Load(tag, limbs), hn::Set(tag, (uint64_t{1} << kLimbBits) - 1));
  return hn::Add(low, hn::ShiftRight<kLimbBits>(hn::LoadU(tag, limbs - 1)));
}

// With AVX-512 a masked addition is one instruction, but making its mask is another. Its 32 registers hold
// three vectors of each number, which share the mask. Elsewhere a mask is a vector in memory.
#if HWY_TARGET <= HWY_AVX3 && HWY_ARCH_X86
constexpr int kVectorsAbreast = 3;

class TileMasks {
 public:
  explicit TileMasks(uint64_t open) {
    const hn::ScalableTag<uint8_t> tag;
    const auto is_open = hn::LoadMaskBits(tag, reinterpret_cast<const uint8_t*>(&open));
    hn::Store(hn::VecFromMask(tag, is_open), tag, bytes_);
  }
  [[nodiscard]] HWY_INLINE auto of(int cell) const { return hn::LoadMaskBits(LimbTag(), bytes_ + cell); }

 private:
  HWY_ALIGN uint8_t bytes_[kTileSide * kTileSide];
};
#else
constexpr int kVectorsAbreast = 1;

class TileMasks {
 public:
  explicit TileMasks(uint64_t open) {
#pragma GCC unroll 8
    for (int cell = 0; cell < kTileSide * kTileSide; ++cell) {
      hn::Store(hn::Set(LimbTag(), -(open >> cell & 1)), LimbTag(), lanes_ + cell * kLimbLanes);
    }
  }
  [[nodiscard]] HWY_INLINE auto of(int cell) const {
    return hn::MaskFromVec(hn::Load(LimbTag(), lanes_ + cell * kLimbLanes));
  }

 private:
  HWY_ALIGN uint64_t lanes_[kTileSide * kTileSide * kLimbLanes];
};
#endif

// Takes kAbreast vectors of limbs through the tile, from limb `first` up.
template <bool kDiagonal, int kAbreast>
HWY_NOINLINE void run_limbs(TileSide top, TileSide left, int64_t first, const TileMasks& masks) {
  const LimbTag tag;
  Limbs row[kTileSide][kAbreast];
  uint64_t* number = top.limbs + first;
#pragma GCC unroll 8
  for (int c = 0; c < kTileSide; ++c, number += top.stride) {
#pragma GCC unroll 3
    for (int k = 0; k < kAbreast; ++k) row[c][k] = load_carried<kDiagonal>(number + k * kLimbLanes);
  }
  // What lies above and to the left of a row's first cell.
  Limbs corner[kAbreast];
  if constexpr (kDiagonal) {
    uint64_t* const kept = left.limbs + kTileSide * left.stride + first;
#pragma GCC unroll 3
    for (int k = kAbreast - 1; k >= 0; --k) {
      corner[k] = load_carried<kDiagonal>(kept + k * kLimbLanes);
      hn::Store(row[kTileSide - 1][k], tag, kept + k * kLimbLanes);
    }
  }
  for (int r = 0; r < kTileSide; ++r) {
    uint64_t* const side = left.limbs + r * left.stride + first;
    // The sum of the cells in the column before that feed the next cell.
    Limbs before[kAbreast];
#pragma GCC unroll 3
    for (int k = 0; k < kAbreast; ++k) {
      // The next call takes the limbs below, and the left sides do not fit the first-level cache.
      __builtin_prefetch(side + (k - kAbreast) * kLimbLanes - 1);
      const Limbs beside = load_carried<kDiagonal>(side + k * kLimbLanes);
      before[k] = kDiagonal ? hn::Add(beside, corner[k]) : beside;
      corner[k] = beside;
    }
#pragma GCC unroll 8
    for (int c = 0; c < kTileSide; ++c) {
      const auto open = masks.of(r * static_cast<int>(kTileSide) + c);
#pragma GCC unroll 3
      for (int k = 0; k < kAbreast; ++k) {
        const Limbs above = row[c][k];
        row[c][k] = hn::IfThenElseZero(open, hn::Add(above, before[k]));
        before[k] = kDiagonal ? hn::Add(row[c][k], above) : row[c][k];
      }
    }
#pragma GCC unroll 3
    for (int k = 0; k < kAbreast; ++k) hn::Store(row[kTileSide - 1][k], tag, side + k * kLimbLanes);
  }
  // Hidden from the compiler, which would otherwise keep all 24 addresses on the stack.
  number = top.limbs + first;
  asm("" : "+r"(number));
#pragma GCC unroll 8
  for (int c = 0; c < kTileSide; ++c, number += top.stride) {
#pragma GCC unroll 3
    for (int k = 0; k < kAbreast; ++k) hn::Store(row[c][k], tag, number + k * kLimbLanes);
  }
}

template <bool kDiagonal>
void run_tile(TileSide top, TileSide left, int64_t limbs, uint64_t open) {
  const TileMasks masks(open);
  // From the highest limbs down, so that the limb below is still the old one when its carry is read.
  int64_t vectors = (limbs + kLimbLanes - 1) / kLimbLanes;
  for (; vectors >= kVectorsAbreast; vectors -= kVectorsAbreast) {
    run_limbs<kDiagonal, kVectorsAbreast>(top, left, (vectors - kVectorsAbreast) * kLimbLanes, masks);
  }
  if constexpr (kVectorsAbreast == 3) {
    if (vectors == 2) run_limbs<kDiagonal, 2>(top, left, 0, masks);
    if (vectors == 1) run_limbs<kDiagonal, 1>(top, left, 0, masks);
  }
}

}  // namespace wc::sweep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
wc::sweep::TileKernel wc::sweep::tile_kernel(Simd simd, TileForm form) {
  return form.diagonal ? WAYCOUNT_DISPATCH(simd, run_tile<true>) : WAYCOUNT_DISPATCH(simd, run_tile<false>);
}
#endif
