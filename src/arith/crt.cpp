#include "arith/crt.hpp"

#include <flint/ulong_extras.h>

#include <cmath>

namespace wc {

std::vector<uint64_t> crt_primes(int prime_bits, double value_bits) {
  std::vector<uint64_t> primes;
  double bits = 0;
  // The spare bit covers the rounding of the logarithms.
  for (uint64_t candidate = (uint64_t{1} << prime_bits) - 1; bits < value_bits + 1; candidate -= 2) {
    if (candidate < 3) over_limit("a count of {:.0f} bits is too large to join from residues", value_bits);
    if (n_is_prime(candidate) == 0) continue;
    primes.push_back(candidate);
    bits += std::log2(static_cast<double>(candidate));
  }
  return primes;
}

Integer crt_join(std::span<const uint64_t> moduli, std::span<const uint64_t> residues) {
  Integer value = 0;
  Integer product = 1;
  for (size_t i = 0; i < moduli.size(); ++i) {
    const uint64_t modulus = moduli[i];
    const uint64_t gap = n_submod(residues[i], mpz_fdiv_ui(value.get_mpz_t(), modulus), modulus);
    const uint64_t inverse = n_invmod(mpz_fdiv_ui(product.get_mpz_t(), modulus), modulus);
    mpz_addmul_ui(value.get_mpz_t(), product.get_mpz_t(), n_mulmod2(gap, inverse, modulus));
    product *= modulus;
  }
  return value;
}

}  // namespace wc
