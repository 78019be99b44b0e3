#include "engines/align/score_kernel.hpp"

#include "base/simd.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/align/score_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wc::align::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// The lists come by value, so that the stores cannot be thought to change them.
template <class Lane>
void score_lanes(DiagonalLists<Lane> lists, Scores scores) {
  const hn::ScalableTag<Lane> tag;
  const auto match = hn::Set(tag, static_cast<Lane>(scores.match));
  const auto mismatch = hn::Set(tag, static_cast<Lane>(scores.mismatch));
  const auto open = hn::Set(tag, static_cast<Lane>(scores.open));
  const auto extend = hn::Set(tag, static_cast<Lane>(scores.extend));
  for (int64_t i = 0; i < lists.size; i += static_cast<int64_t>(hn::Lanes(tag))) {
    const auto same = hn::Eq(hn::LoadU(tag, lists.a + i), hn::LoadU(tag, lists.b + i));
    const auto pair = hn::Add(hn::LoadU(tag, lists.after[kPair] + i), hn::IfThenElse(same, match, mismatch));
    const auto down = hn::LoadU(tag, lists.after[kGapInB] + i);
    const auto right = hn::LoadU(tag, lists.after[kGapInA] + i);
    hn::StoreU(hn::Max(pair, hn::Add(hn::Max(down, right), open)), tag, lists.best[kPair] + i);
    if (scores.open == scores.extend) continue;
    hn::StoreU(hn::Max(pair, hn::Max(hn::Add(down, extend), hn::Add(right, open))), tag,
               lists.best[kGapInB] + i);
    hn::StoreU(hn::Max(pair, hn::Max(hn::Add(down, open), hn::Add(right, extend))), tag,
               lists.best[kGapInA] + i);
  }
}

}  // namespace wc::align::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wc::align {

template <class Lane>
void score_diagonal(Simd simd, const DiagonalLists<Lane>& lists, const Scores& scores) {
  WAYCOUNT_DISPATCH(simd, score_lanes<Lane>)(lists, scores);
}
template void score_diagonal(Simd, const DiagonalLists<int32_t>&, const Scores&);
template void score_diagonal(Simd, const DiagonalLists<int64_t>&, const Scores&);

}  // namespace wc::align
#endif
