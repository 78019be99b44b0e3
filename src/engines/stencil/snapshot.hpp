// The counts of every state at one time.
//
// A sheet has a count for each cell, and there is one sheet for each layer and sum. Residues and
// approximations fill one plane of sheets. An exact count is cut into limbs that leave the top bits of a word
// free, and plane k holds limb k of every count. So planes step like residues, apart from each other, until
// those bits fill up; and a plane is added only when the counts have grown into it.
#pragma once

#include "arith/best_ring.hpp"
#include "base/buffer.hpp"
#include "passes/lane_kernel.hpp"
#include "system/flat_board.hpp"

namespace wc::stencil {

using Plane = Buffer<std::byte>;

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

struct Snapshot {
  int64_t time = 0;
  int64_t phase = 0;
  /// Exact counts: how many bits of a word are the limb.
  int limb_bits = 0;
  std::vector<Plane> planes;
  /// When the time is the cost: the counts that are still paying for their cell.
  Plane waiting;
  /// Every count outside these is 0. They cover the cells that matter at `times`.
  Runs runs;
  Span times;
  Lease lease;

  void read(const ExactRing& ring, int64_t index, Integer& value) const;
  template <class Ring>
  void read(const Ring& ring, int64_t index, typename Ring::Value& value) const {
    value = value_at(ring, planes[0].data(), index);
  }

  /// The number that has one of these sums for each plane.
  [[nodiscard]] Integer joined(const ExactRing& /*ring*/, std::span<const LaneSum> sums) const {
    Integer value;
    join_limbs(value, sums.size(), limb_bits, [&](size_t k) { return sums[k].words; });
    return value;
  }
  template <class Ring>
  [[nodiscard]] typename Ring::Value joined(const Ring& ring, std::span<const LaneSum> sums) const {
    return value_of(ring, sums[0]);
  }

  /// Zeros, charged to this snapshot.
  [[nodiscard]] Plane new_plane(size_t bytes, Context& context);
  [[nodiscard]] Snapshot copy(Context& context) const;
  /// Sets `runs`, and clears the counts that they leave out. A count takes `bytes`, and a sheet has `pitch`.
  void confine(const Runs& new_runs, Span new_times, int64_t bytes, int64_t pitch);
};

/// Calls `job` with the ring that the lanes of this system hold.
template <class Job>
decltype(auto) with_lane_ring(const System& system, Job job) {
  if (system.objective) return job(BestRing<ModularRing>{{system.arithmetic.modulus}});
  return with_ring(system.arithmetic, job);
}

}  // namespace wc::stencil
