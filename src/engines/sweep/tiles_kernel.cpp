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

HWY_INLINE Limbs load_carried(const uint64_t* limbs) {
  const LimbTag tag;
  const Limbs low = hn::And(hn::Load(tag, limbs), hn::Set(tag, (uint64_t{1} << kLimbBits) - 1));
  return hn::Add(low, hn::ShiftRight<kLimbBits>(hn::LoadU(tag, limbs - 1)));
}

void run_tile(TileSide top, TileSide left, int64_t limbs, uint64_t open) {
  const LimbTag tag;
  HWY_ALIGN uint64_t masks[kTileSide * kTileSide * kLimbLanes];
  const Limbs all_bits = hn::Set(tag, open);
#pragma GCC unroll 8
  for (int cell = 0; cell < kTileSide * kTileSide; ++cell) {
    hn::Store(hn::VecFromMask(tag, hn::TestBit(all_bits, hn::Set(tag, uint64_t{1} << cell))), tag,
              masks + cell * kLimbLanes);
  }
  // From the highest limbs down, so that the limb below is still the old one when its carry is read.
  for (int64_t i = (limbs - 1) / kLimbLanes * kLimbLanes; i >= 0; i -= kLimbLanes) {
    Limbs row[kTileSide];
#pragma GCC unroll 8
    for (int c = 0; c < kTileSide; ++c) row[c] = load_carried(top.limbs + c * top.stride + i);
#pragma GCC unroll 8
    for (int r = 0; r < kTileSide; ++r) {
      uint64_t* const side = left.limbs + r * left.stride + i;
      Limbs before = load_carried(side);
#pragma GCC unroll 8
      for (int c = 0; c < kTileSide; ++c) {
        before = row[c] =
            hn::And(hn::Add(row[c], before), hn::Load(tag, masks + (r * kTileSide + c) * kLimbLanes));
      }
      hn::Store(before, tag, side);
    }
#pragma GCC unroll 8
    for (int c = 0; c < kTileSide; ++c) hn::Store(row[c], tag, top.limbs + c * top.stride + i);
  }
}

}  // namespace wc::sweep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
wc::sweep::TileKernel wc::sweep::tile_kernel(Simd simd) { return WAYCOUNT_DISPATCH(simd, run_tile); }
#endif
