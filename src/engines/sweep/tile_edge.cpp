#include "engines/sweep/tile_edge.hpp"

#include <algorithm>

namespace wc::sweep {

void TileEdge::grow(int64_t limbs, Context& context) {
  // An odd number of cache lines, so that the numbers fall in different cache sets.
  const int64_t stride = ((kLeadingZeros + limbs + limbs / 8 + 7) / 8 | 1) * 8;
  context.resize(lease_, static_cast<double>(form_.numbers() * stride * sizeof(uint64_t)) + 128,
                 "the counts (--mod and --approx keep them small)");
  Buffer<uint64_t> wider(form_.numbers() * stride, 0);
  for (int64_t number = 0; number < form_.numbers() && used_ > 0; ++number) {
    std::copy_n(&limbs_[number * stride_], kLeadingZeros + used_, &wider[number * stride]);
  }
  limbs_ = std::move(wider);
  stride_ = stride;
}

void TileEdge::measure(int64_t limbs) {
  for (used_ = limbs; used_ > 0; --used_) {
    uint64_t any = 0;
    for (int64_t number = 0; number < form_.numbers(); ++number)
      any |= limbs_[number * stride_ + kLeadingZeros + used_ - 1];
    if (any != 0) return;
  }
}

Integer TileEdge::get(int64_t number) const {
  // mpz_import is slow with nails, and cannot carry.
  const int64_t words = used_ * form_.limb_bits() / 64 + 2;
  Integer value;
  mp_limb_t* const first = mpz_limbs_write(value.get_mpz_t(), words);
  mp_limb_t* word = first;
  Uint128 pending = 0;
  int shift = 0;
  for (int64_t i = 0; word < first + words; ++i) {
    if (i < used_) pending += Uint128{limbs_[number * stride_ + kLeadingZeros + i]} << shift;
    shift += form_.limb_bits();
    if (shift < 64) continue;
    *word++ = static_cast<mp_limb_t>(pending);
    pending >>= 64;
    shift -= 64;
  }
  mpz_limbs_finish(value.get_mpz_t(), words);
  return value;
}

void TileEdge::set(int64_t number, const Integer& value, Context& context) {
  const int64_t limbs =
      std::max(used_, static_cast<int64_t>(mpz_sizeinbase(value.get_mpz_t(), 2)) / form_.limb_bits() + 1);
  uint64_t* const own = widened_to(limbs, context).limbs + number * stride_;
  std::fill_n(own, limbs, 0);
  // GMP calls the unused top bits of a word its nails.
  mpz_export(own, nullptr, -1, sizeof(uint64_t), 0, 64 - form_.limb_bits(), value.get_mpz_t());
  measure(limbs);
}

}  // namespace wc::sweep
