#pragma once

#include <vector>

#include "model/arithmetic.hpp"

namespace wc {

struct PrimePower {
  uint64_t prime;
  int exponent;
  Modulus modulus;
};

/// The powers of different primes whose product is the modulus.
std::vector<PrimePower> prime_powers_of(Modulus modulus);

}  // namespace wc
