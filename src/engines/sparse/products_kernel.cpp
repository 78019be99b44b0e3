// Each lane multiplies up a run of its own, by Montgomery's method. A product stays below 2^32 without a
// final subtraction, because x * n + m * modulus < 2^63 + 2^63.
#include "base/simd.hpp"
#include "engines/sparse/products.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/sparse/products_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wc::sparse::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<uint64_t, 8>;
using Vector = hn::Vec<Tag>;

HWY_INLINE Vector multiply_low_halves(Vector a, Vector b) {
#if HWY_TARGET == HWY_SCALAR
  return hn::Set(Tag(), (hn::GetLane(a) & UINT32_MAX) * (hn::GetLane(b) & UINT32_MAX));
#else
  const hn::Repartition<uint32_t, Tag> halves;
  return hn::MulEven(hn::BitCast(halves, a), hn::BitCast(halves, b));
#endif
}

void montgomery_products(uint32_t modulus, int64_t first, int64_t stride, int64_t blocks,
                         uint64_t* products) {
  // Enough independent chains to hide the latency of three multiplications in a row.
  constexpr int kChains = 6;
  const Tag tag;
  const auto lanes = static_cast<int64_t>(hn::Lanes(tag));
  const Vector wide_modulus = hn::Set(tag, modulus);
  const Vector factor = hn::Set(tag, montgomery_factor(modulus));
  const Vector one = hn::Set(tag, 1);
  const Vector apart = hn::Set(tag, lanes * stride);
  for (int64_t block = 0; block < blocks; block += kChains * lanes) {
    uint64_t lane_values[kChains * hn::MaxLanes(tag)];
    for (int64_t i = 0; i < lanes; ++i) lane_values[i] = first + (block + i) * stride;
    Vector next = hn::LoadU(tag, lane_values);
    Vector chains[kChains];
    for (Vector& chain : chains) chain = one;
    for (int64_t step = 0; step < stride; ++step, next = hn::Add(next, one)) {
      Vector own = next;
#pragma GCC unroll 6
      for (Vector& chain : chains) {
        const Vector product = multiply_low_halves(chain, own);
        chain = hn::ShiftRight<32>(
            hn::Add(product, multiply_low_halves(multiply_low_halves(product, factor), wide_modulus)));
        own = hn::Add(own, apart);
      }
    }
    for (int i = 0; i < kChains; ++i) hn::StoreU(chains[i], tag, lane_values + i * lanes);
    std::copy_n(lane_values, std::min(kChains * lanes, blocks - block), products + block);
  }
}

}  // namespace wc::sparse::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wc::sparse {

void montgomery_products(Simd simd, uint32_t modulus, int64_t first, int64_t stride, int64_t blocks,
                         uint64_t* products) {
  WAYCOUNT_DISPATCH(simd, montgomery_products)(modulus, first, stride, blocks, products);
}

}  // namespace wc::sparse
#endif
