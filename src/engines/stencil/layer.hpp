// The counts of every cell at one time.
//
// Residues and approximations fill one plane. An exact count is cut into limbs that leave the top bits of
// a word free, and plane k holds limb k of every cell. So planes step like residues, apart from each
// other, until those bits fill up; and a plane is added only when the counts have grown into it.
#pragma once

#include <cstddef>

#include "arith/rings.hpp"
#include "system/flat_board.hpp"

namespace wc::steps {

using Plane = Buffer<std::byte>;

struct Layer {
  int64_t time = 0;
  int64_t phase = 0;
  /// Exact counts: how many bits of a word are the limb.
  int limb_bits = 0;
  std::vector<Plane> planes;
  /// Every count outside these is 0. They cover the cells that matter at `times`.
  Runs runs;
  Span times;
  Lease lease;

  template <class T>
  [[nodiscard]] const T* values(size_t plane = 0) const {
    return reinterpret_cast<const T*>(planes[plane].data());
  }

  void read(const ExactRing& ring, int64_t index, Integer& value) const;
  void read(const ApproxRing& /*ring*/, int64_t index, Approx& value) const {
    value = values<Approx>()[index];
  }
  void read(const ModularRing& ring, int64_t index, uint64_t& value) const {
    value = ring.modulus.fits_32_bits() ? values<uint32_t>()[index] : values<uint64_t>()[index];
  }
  void write(const ModularRing& ring, int64_t index, uint64_t value);

  /// Appends a plane of zeros.
  void add_plane(size_t bytes, Context& context);
  [[nodiscard]] Layer copy(Context& context) const;
  /// Sets `runs`, and clears the counts that they leave out. Each count takes `bytes`.
  void confine(const Runs& new_runs, Span new_times, int64_t bytes);
};

/// Sets `value` to the sum of limb(k) * 2^(k * bits) for k below `count`. A limb may pass 2^bits.
template <class Limb>
void join_limbs(Integer& value, size_t count, int bits, Limb limb) {
  mp_limb_t* words = mpz_limbs_write(value.get_mpz_t(), static_cast<mp_size_t>(count * bits / 64 + 4));
  mp_size_t size = 0;
  Uint128 carry = 0;
  Uint128 pending = 0;
  int filled = 0;
  for (size_t k = 0; k < count || carry != 0; ++k, carry >>= bits) {
    if (k < count) carry += limb(k);
    pending |= Uint128{static_cast<uint64_t>(carry) & ((uint64_t{1} << bits) - 1)} << filled;
    if ((filled += bits) < 64) continue;
    words[size++] = static_cast<uint64_t>(pending);
    pending >>= 64;
    filled -= 64;
  }
  words[size++] = static_cast<uint64_t>(pending);
  mpz_limbs_finish(value.get_mpz_t(), size);
}

}  // namespace wc::steps
