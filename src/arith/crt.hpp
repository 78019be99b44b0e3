// Exact counts from residues, by the Chinese remainder theorem.
#pragma once

#include <span>
#include <vector>

#include "base/errors.hpp"

namespace wc {

/// The largest primes below 2^prime_bits (16 to 63), enough for their product to pass 2^value_bits.
std::vector<uint64_t> crt_primes(int prime_bits, double value_bits);

/// The least non-negative integer with these residues. The moduli are pairwise coprime.
Integer crt_join(std::span<const uint64_t> moduli, std::span<const uint64_t> residues);

}  // namespace wc
