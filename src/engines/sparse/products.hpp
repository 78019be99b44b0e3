// Products of runs of integers, modulo a prime power, leaving out the multiples of the prime.
#pragma once

#include <vector>

#include "arith/rings.hpp"
#include "engines/sparse/job.hpp"
#include "model/geometry.hpp"

namespace wc::sparse {

struct PrimePower {
  uint64_t prime = 2;
  int exponent = 1;
  ModularRing ring{};

  /// The value must not be a multiple of the prime.
  [[nodiscard]] uint64_t inverse(uint64_t value) const;
  [[nodiscard]] uint64_t power(uint64_t base, uint64_t times) const;
  /// Whether 32-bit Montgomery arithmetic serves, and no factor up to `last` is left out.
  [[nodiscard]] bool is_small_field_up_to(int64_t last) const {
    return prime > 2 && prime > static_cast<uint64_t>(last) && ring.modulus.largest >> 31 == 0;
  }
};

std::vector<PrimePower> factors_of(Modulus modulus);

/// One multiplication modulo a word, with its division.
inline constexpr double kMultiplySeconds = 6e-9;

uint64_t run_product(const PrimePower& modulus, Span run, Context& context);

/// Entry i is the product of the run from i * stride + 1 to (i + 1) * stride.
std::vector<uint64_t> block_products(const PrimePower& modulus, int64_t stride, int64_t blocks, Job& job,
                                     bool threaded);
Cost block_products_cost(const PrimePower& modulus, int64_t stride, int64_t blocks);

/// -1 / modulus, modulo 2^32.
uint32_t montgomery_factor(uint32_t modulus);
/// Writes the products of `blocks` runs of `stride` integers from `first` on, each divided by 2^(32 * stride)
/// and not fully reduced. The modulus is odd, and it and the integers are below 2^31.
void montgomery_products(Simd simd, uint32_t modulus, int64_t first, int64_t stride, int64_t blocks,
                         uint64_t* products);

}  // namespace wc::sparse
