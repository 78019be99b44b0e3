#include "engines/sweep/rows_kernel.hpp"

#include "base/simd.hpp"
#define HWY_TARGET_INCLUDE "engines/sweep/rows_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "engines/sweep/line_sum-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wc::sweep::HWY_NAMESPACE {

template <class Sum>
struct RowSteps {
  using T = typename Sum::T;
  static constexpr int64_t kWidth = kLanes<T>;
  static constexpr int64_t kBits = 8 * sizeof(T);

  static void run(RowRing<T>& ring, const Band& band, int64_t first, int64_t last, T* copy) {
    const hn::ScalableTag<T> tag;
    const Recipe& recipe = *ring.recipe;
    Sum sum(recipe, ring.modulus);
    const int64_t cols = ring.cols;
    const int64_t plane_size = ring.plane_size;
    const int64_t row_size = recipe.planes() * plane_size;
    const int64_t ring_mask = ring.length - 1;
    const int64_t first_row = band.first_row;
    T* const rows = ring.row(0);
    const JumpTerm* const terms = recipe.terms.data();
    const int term_count = sum.terms();
    const auto first_shifts = hn::Sub(hn::Set(tag, kBits - 1), hn::Iota(tag, 0));

    for (int64_t r = first; r <= last; ++r) {
#pragma GCC unroll 4
      for (int k = 0; k < term_count; ++k) {
        sum.sources[k] = rows + ((first_row + r - terms[k].step.row) & ring_mask) * row_size +
                         terms[k].plane * plane_size - terms[k].step.col;
      }
      T* const out = rows + ((first_row + r) & ring_mask) * row_size;
      T* const second_out = copy == nullptr ? out : copy + (r - first) * cols;
      const auto* const bits = reinterpret_cast<const uint8_t*>(band.row_bits(r));
      for (int64_t base = 0; base < cols; base += kBits) {
        T word = 0;
        std::memcpy(&word, bits + base / 8, sizeof word);
        const auto open = hn::Set(tag, word);
#pragma GCC unroll 4
        for (int64_t i = 0; i < kBits; i += kWidth) {
          if (base + i >= cols) break;
          const auto flags = hn::Shl(open, hn::Sub(first_shifts, hn::Set(tag, static_cast<T>(i))));
          hn::StoreU(sum(base + i, flags, out, plane_size), tag, second_out + base + i);
        }
      }
      for (const Cell step : recipe.far_jumps) {
        const T* const from = ring.row(first_row + r - step.row);
        for (int64_t col = std::max<int64_t>(step.col, 0); col < std::min(cols, cols + step.col); ++col) {
          if ((bits[col / 8] >> col % 8 & 1) != 0)
            second_out[col] = out[col] =
                hn::GetLane(sum.add(hn::Set(tag, out[col]), hn::Set(tag, from[col - step.col])));
        }
      }
    }
  }
};

template <class T>
RowKernel<T> row_steps(const Recipe& recipe, Modulus modulus) {
  return kernel_for<RowSteps, T>(recipe, modulus);
}

}  // namespace wc::sweep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wc::sweep {

template <class T>
RowKernel<T> row_kernel(Simd simd, const Recipe& recipe, Modulus modulus) {
  return WAYCOUNT_DISPATCH(simd, row_steps<T>)(recipe, modulus);
}
template RowKernel<uint32_t> row_kernel(Simd, const Recipe&, Modulus);
template RowKernel<uint64_t> row_kernel(Simd, const Recipe&, Modulus);

}  // namespace wc::sweep
#endif
