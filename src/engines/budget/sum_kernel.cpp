#include "engines/budget/sum_kernel.hpp"

#include "base/simd.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/budget/sum_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "arith/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wc::budget::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class Lane, bool kSpareBit>
void sum_lists(Lane* sum, std::span<const Lane* const> terms, int64_t size, Modulus modulus) {
  const hn::ScalableTag<Lane> tag;
  const lanes::HWY_NAMESPACE::Adder<Lane, kSpareBit> add(modulus);
  const auto lanes = static_cast<int64_t>(hn::Lanes(tag));
  if (terms.size() < 2) {
    for (int64_t i = 0; i < size; i += lanes) {
      hn::StoreU(terms.empty() ? hn::Zero(tag) : hn::LoadU(tag, terms[0] + i), tag, sum + i);
    }
    return;
  }
  const Lane* first = terms[0];
  for (const Lane* second : terms.subspan(1)) {
    for (int64_t i = 0; i < size; i += lanes) {
      hn::StoreU(add(hn::LoadU(tag, first + i), hn::LoadU(tag, second + i)), tag, sum + i);
    }
    first = sum;
  }
}

template <class Lane>
SumKernel<Lane> choose(Modulus modulus) {
  return lanes::HWY_NAMESPACE::has_spare_bit<Lane>(modulus) ? sum_lists<Lane, true> : sum_lists<Lane, false>;
}

}  // namespace wc::budget::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wc::budget {

template <class Lane>
SumKernel<Lane> sum_kernel(Simd simd, Modulus modulus) {
  return WAYCOUNT_DISPATCH(simd, choose<Lane>)(modulus);
}
template SumKernel<uint32_t> sum_kernel(Simd, Modulus);
template SumKernel<uint64_t> sum_kernel(Simd, Modulus);

}  // namespace wc::budget
#endif
