#include "engines/sweep/tile_edge.hpp"

#include <algorithm>

namespace wc::sweep {
namespace {

// GMP calls the unused top bits of a word its nails.
constexpr size_t kNails = 64 - kLimbBits;

Integer from_limbs(const std::vector<uint64_t>& limbs) {
  Integer value;
  mpz_import(value.get_mpz_t(), limbs.size(), -1, sizeof(uint64_t), 0, kNails, limbs.data());
  return value;
}

}  // namespace

void TileEdge::grow(int64_t limbs, Context& context) {
  // An odd number of cache lines, so that the 8 numbers fall in different cache sets.
  const int64_t stride = ((kLeadingZeros + limbs + limbs / 8 + 7) / 8 | 1) * 8;
  context.resize(lease_, static_cast<double>(kTileSide * stride * sizeof(uint64_t)) + 128,
                 "the counts (--mod and --approx keep them small)");
  Buffer<uint64_t> wider(kTileSide * stride, 0);
  for (int64_t number = 0; number < kTileSide && used_ > 0; ++number) {
    std::copy_n(&limbs_[number * stride_], kLeadingZeros + used_, &wider[number * stride]);
  }
  limbs_ = std::move(wider);
  stride_ = stride;
}

void TileEdge::measure(int64_t limbs) {
  for (used_ = limbs; used_ > 0; --used_) {
    uint64_t any = 0;
    for (int64_t number = 0; number < kTileSide; ++number)
      any |= limbs_[number * stride_ + kLeadingZeros + used_ - 1];
    if (any != 0) return;
  }
}

Integer TileEdge::get(int64_t number) const {
  std::vector<uint64_t> low(used_);
  std::vector<uint64_t> high(used_ + 1);
  for (int64_t i = 0; i < used_; ++i) {
    const uint64_t limb = limbs_[number * stride_ + kLeadingZeros + i];
    low[i] = limb & ((uint64_t{1} << kLimbBits) - 1);
    high[i + 1] = limb >> kLimbBits;
  }
  return from_limbs(low) + from_limbs(high);
}

void TileEdge::set(int64_t number, const Integer& value, Context& context) {
  const int64_t limbs =
      std::max(used_, static_cast<int64_t>(mpz_sizeinbase(value.get_mpz_t(), 2)) / kLimbBits + 1);
  uint64_t* const own = widened_to(limbs, context).limbs + number * stride_;
  std::fill_n(own, limbs, 0);
  mpz_export(own, nullptr, -1, sizeof(uint64_t), 0, kNails, value.get_mpz_t());
  measure(limbs);
}

}  // namespace wc::sweep
