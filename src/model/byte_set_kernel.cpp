#include "model/byte_set_kernel.hpp"

#include <algorithm>

#include "base/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/byte_set_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wc::byte_sets::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

void find_members(const ByteSet& set, const uint8_t* bytes, int64_t count, uint64_t* words) {
  int64_t done = 0;
#if HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
  alignas(16) static constexpr uint8_t kBitOfHalf[16] = {1, 2, 4, 8, 16, 32, 64, 128,
                                                         1, 2, 4, 8, 16, 32, 64, 128};
  const hn::CappedTag<uint8_t, 64> d;
  const auto lower = hn::LoadDup128(d, set.entries.data());
  const auto upper = hn::LoadDup128(d, set.entries.data() + 16);
  const auto bits = hn::LoadDup128(d, kBitOfHalf);
  for (; done < (count & -64); done += static_cast<int64_t>(hn::Lanes(d))) {
    const auto given = hn::LoadU(d, bytes + done);
    const auto low = hn::And(given, hn::Set(d, 15));
    const auto entry = hn::IfThenElse(hn::TestBit(given, hn::Set(d, 128)), hn::TableLookupBytes(upper, low),
                                      hn::TableLookupBytes(lower, low));
    hn::StoreMaskBits(d, hn::TestBit(entry, hn::TableLookupBytes(bits, hn::ShiftRight<4>(given))),
                      reinterpret_cast<uint8_t*>(words) + done / 8);
  }
#endif
  for (; done < count; done += 64) {
    uint64_t word = 0;
    for (int64_t i = 0; i < std::min<int64_t>(count - done, 64); ++i)
      word |= uint64_t{set.contains(bytes[done + i])} << i;
    words[done / 64] = word;
  }
}

}  // namespace wc::byte_sets::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wc {
namespace byte_sets {
auto kernel_for(Simd simd) { return WAYCOUNT_DISPATCH(simd, find_members); }
}  // namespace byte_sets

void find_members(Simd simd, const ByteSet& set, const uint8_t* bytes, int64_t count, uint64_t* words) {
  byte_sets::kernel_for(simd)(set, bytes, count, words);
}

}  // namespace wc
#endif
