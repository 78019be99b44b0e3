#include "arith/prime_powers.hpp"

#include <flint/ulong_extras.h>

namespace wc {

std::vector<PrimePower> prime_powers_of(Modulus modulus) {
  if (modulus.word() == 0) return {{2, 64, modulus}};
  if (modulus.word() == 1) return {};
  if (n_is_prime(modulus.word()) != 0) return {{modulus.word(), 1, modulus}};
  n_factor_t found;
  n_factor_init(&found);
  n_factor(&found, modulus.word(), 1);
  std::vector<PrimePower> factors;
  factors.reserve(found.num);
  for (int i = 0; i < found.num; ++i) {
    factors.push_back({found.p[i], found.exp[i], Modulus::of(n_pow(found.p[i], found.exp[i]))});
  }
  return factors;
}

}  // namespace wc
