// Both kernels split each byte in halves and look these up in tables of 16, which is one shuffle a table.
// Plain loops finish each row, and do all of it on a target without vectors.
#include "io/pack_kernel.hpp"

#include <bit>
#include <cstring>

#include "base/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "io/pack_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wc::io::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
static_assert(std::endian::native == std::endian::little, "rows of words are written as bytes");

void clear_padding(int64_t cols, uint64_t* row) {
  row[cols / 64] &= (uint64_t{1} << cols % 64) - 1;
  row[(cols + 63) / 64] = 0;
}

template <int64_t kStep>
bool pack_spaced(const uint8_t* bytes, int64_t cols, uint8_t separator, const ByteClasses& classes,
                 uint64_t* row) {
  auto* out = reinterpret_cast<uint8_t*>(row);
  int64_t col = 0;
#if HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
  alignas(16) static constexpr uint8_t kBitOfHalf[16] = {1, 2, 4, 8, 16, 32, 64, 128};
  const hn::CappedTag<uint8_t, 64> d;
  const auto lanes = static_cast<int64_t>(hn::Lanes(d));
  const auto open_table = hn::LoadDup128(d, classes.open.data());
  const auto known_table = hn::Or(open_table, hn::LoadDup128(d, classes.closed.data()));
  const auto bit_table = hn::LoadDup128(d, kBitOfHalf);
  auto least_known = hn::Set(d, 0xff);
  auto stray = hn::Zero(d);
  const auto pack_vector = [&](int64_t first, uint8_t* bits) HWY_ATTR {
    auto cells = hn::LoadU(d, bytes + kStep * first);
    if constexpr (kStep == 2) {
      auto between = cells;
      hn::LoadInterleaved2(d, bytes + 2 * first, cells, between);
      stray = hn::Or(stray, hn::Xor(between, hn::Set(d, separator)));
    }
    const auto low = hn::And(cells, hn::Set(d, 15));
    const auto bit = hn::TableLookupBytes(bit_table, hn::ShiftRight<4>(cells));
    least_known = hn::Min(least_known, hn::And(hn::TableLookupBytes(known_table, low), bit));
    hn::StoreMaskBits(d, hn::TestBit(hn::TableLookupBytes(open_table, low), bit), bits);
  };
  // No separator follows the last cell.
  for (; col + lanes + (kStep - 1) <= cols; col += lanes) pack_vector(col, out + col / 8);
  if (kStep == 1 && col > 0 && col < cols) {
    // A last vector overlaps the one before it.
    uint64_t word = 0;
    pack_vector(cols - lanes, reinterpret_cast<uint8_t*>(&word));
    word >>= col + lanes - cols;
    std::memcpy(out + col / 8, &word, sizeof word);
    col = cols;
  }
  if (!hn::AllFalse(d, hn::Eq(least_known, hn::Zero(d))) || !hn::AllTrue(d, hn::Eq(stray, hn::Zero(d)))) {
    return false;
  }
#endif
  unsigned known = 1;
  for (; col < cols; col += 8) {
    unsigned eight = 0;
    for (int64_t i = col; i < col + 8 && i < cols; ++i) {
      const unsigned byte = bytes[kStep * i];
      const unsigned open = classes.open[byte & 15] >> (byte >> 4) & 1;
      known &= open | classes.closed[byte & 15] >> (byte >> 4);
      if (kStep == 2 && i + 1 < cols && bytes[2 * i + 1] != separator) return false;
      eight |= open << (i - col);
    }
    out[col / 8] = static_cast<uint8_t>(eight);
  }
  clear_padding(cols, row);
  return known != 0;
}

bool pack_symbols(const uint8_t* bytes, int64_t cols, uint8_t separator, const ByteClasses& classes,
                  uint64_t* row) {
  return separator == 0 ? pack_spaced<1>(bytes, cols, separator, classes, row)
                        : pack_spaced<2>(bytes, cols, separator, classes, row);
}

uint64_t mirror_each_byte(uint64_t word) {
  word = (word >> 4 & 0x0f0f0f0f0f0f0f0f) | (word & 0x0f0f0f0f0f0f0f0f) << 4;
  word = (word >> 2 & 0x3333333333333333) | (word & 0x3333333333333333) << 2;
  return (word >> 1 & 0x5555555555555555) | (word & 0x5555555555555555) << 1;
}

void pack_bits(const uint8_t* bytes, int64_t cols, bool one_is_open, uint64_t* row) {
  const int64_t size = (cols + 7) / 8;
  const uint64_t flip = one_is_open ? 0 : ~uint64_t{0};
  int64_t at = 0;
#if HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
  alignas(16) static constexpr uint8_t kMirror[16] = {0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15};
  const hn::CappedTag<uint8_t, 64> d;
  const auto lanes = static_cast<int64_t>(hn::Lanes(d));
  const auto to_low = hn::Xor(hn::LoadDup128(d, kMirror), hn::Set(d, static_cast<uint8_t>(flip & 15)));
  const auto to_high = hn::ShiftLeft<4>(to_low);
  for (; at + lanes <= size; at += lanes) {
    const auto given = hn::LoadU(d, bytes + at);
    const auto mirrored = hn::Or(hn::TableLookupBytes(to_high, hn::And(given, hn::Set(d, 15))),
                                 hn::TableLookupBytes(to_low, hn::ShiftRight<4>(given)));
    hn::StoreU(mirrored, d, reinterpret_cast<uint8_t*>(row) + at);
  }
#endif
  for (; at < size; at += 8) {
    uint64_t word = 0;
    if (at + 8 <= size) {
      std::memcpy(&word, bytes + at, 8);
    } else {
      for (int64_t i = size; i-- > at;) word = word << 8 | bytes[i];
    }
    row[at / 8] = mirror_each_byte(word) ^ flip;
  }
  clear_padding(cols, row);
}

}  // namespace wc::io::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wc::io {

bool pack_symbols(Simd simd, const char* bytes, int64_t cols, char separator, const ByteClasses& classes,
                  uint64_t* row) {
  return WAYCOUNT_DISPATCH(simd, pack_symbols)(reinterpret_cast<const uint8_t*>(bytes), cols, separator,
                                               classes, row);
}

void pack_bits(Simd simd, const char* bytes, int64_t cols, bool one_is_open, uint64_t* row) {
  WAYCOUNT_DISPATCH(simd, pack_bits)(reinterpret_cast<const uint8_t*>(bytes), cols, one_is_open, row);
}

}  // namespace wc::io
#endif
