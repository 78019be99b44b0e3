// The modulus is split into prime powers. A prime is FLINT's Berlekamp-Massey. A higher power has zero
// divisors, and takes the Groebner basis method of Byrne and Fitzpatrick. The results are joined by the
// Chinese remainder theorem. Nothing here is random.
#include "arith/find_recurrence.hpp"

#include <flint/nmod.h>
#include <flint/nmod_poly.h>
#include <flint/nmod_vec.h>
#include <flint/ulong_extras.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "arith/prime_powers.hpp"
#include "arith/rings.hpp"
#include "base/limbs.hpp"

namespace wc {
namespace {

uint64_t inverse_of(uint64_t unit, Modulus modulus) {
  if (modulus.word() != 0) return n_invmod(unit, modulus.word());
  // An odd number is its own inverse to 3 bits, and each step doubles them.
  uint64_t inverse = unit;
  for (int bits = 3; bits < 64; bits *= 2) inverse *= 2 - unit * inverse;
  return inverse;
}

Polynomial modulo_prime(const Polynomial& terms, uint64_t prime, Context& context) {
  nmod_berlekamp_massey_t solver;
  nmod_berlekamp_massey_init(solver, prime);
  const std::unique_ptr<nmod_berlekamp_massey_struct, void (*)(nmod_berlekamp_massey_struct*)> owner(
      solver, nmod_berlekamp_massey_clear);
  // Few enough to be taken in within a fraction of a second.
  constexpr size_t kTermsAtOnce = 1 << 14;
  for (size_t done = 0; done < terms.size(); done += kTermsAtOnce) {
    context.poll();
    nmod_berlekamp_massey_add_points(solver, as_limbs(&terms[done]),
                                     std::min(kTermsAtOnce, terms.size() - done));
    nmod_berlekamp_massey_reduce(solver);
  }
  const nmod_poly_struct* found = nmod_berlekamp_massey_V_poly(solver);
  Polynomial monic(found->coeffs, found->coeffs + found->length);
  const uint64_t scale = n_invmod(monic.back(), prime);
  for (uint64_t& coefficient : monic) coefficient = n_mulmod2(coefficient, scale, prime);
  return monic;
}

void subtract_multiple(uint64_t* from, const uint64_t* row, size_t size, uint64_t times,
                       const PrimePower& factor) {
  if (factor.prime == 2) {
    for (size_t i = 0; i < size; ++i) from[i] = (from[i] - times * row[i]) & factor.modulus.largest;
    return;
  }
  nmod_t prepared;
  nmod_init(&prepared, factor.modulus.word());
  _nmod_vec_scalar_addmul_nmod(as_limbs(from), as_limbs(row), static_cast<slong>(size),
                               nmod_neg(times, prepared), prepared);
}

// With S the terms in reverse, g is a recurrence when g S = b modulo x^n for some b of lower degree. A
// basis of the pairs (g, b) that agree modulo x^k is carried from each k to the next.
struct Pair {
  Polynomial g;
  /// g S - b. Multiplying by x moves its start back instead of its entries forward.
  Polynomial residual;
  size_t shift = 0;
  /// Orders the leading terms: 2 d + 1 for x^d in b, and 2 d for x^d in g.
  size_t rank = 0;
  /// The coefficient that spoils the next k is unit * power, a power of the prime.
  uint64_t power = 0;
  uint64_t unit = 0;
};

Polynomial modulo_prime_power(const Polynomial& terms, const PrimePower& factor, Context& context) {
  const ModularRing ring{factor.modulus};
  const size_t size = terms.size();
  const Lease lease =
      context.reserve(48.0 * factor.exponent * static_cast<double>(size), "finding a recurrence");
  std::vector<Pair> basis;
  uint64_t power = 1;
  for (int i = 0; i < factor.exponent; ++i, power *= factor.prime) {
    Pair& scaled = basis.emplace_back(Pair{{power}, {terms.rbegin(), terms.rend()}});
    for (uint64_t& term : scaled.residual) term = ring.multiply(term, power);
    basis.push_back({{}, Polynomial(size), 0, 1});
    basis.back().residual[0] = power;
  }
  std::vector<Pair*> by_rank;
  by_rank.reserve(basis.size());
  for (Pair& pair : basis) by_rank.push_back(&pair);
  for (size_t k = 0; k < size; ++k) {
    context.poll();
    for (Pair& pair : basis) {
      pair.unit = pair.residual[k - pair.shift];
      for (pair.power = 1; pair.unit != 0 && pair.unit % factor.prime == 0; pair.power *= factor.prime) {
        pair.unit /= factor.prime;
      }
    }
    // From the highest rank down, so that a pair is used before it is changed.
    std::sort(by_rank.begin(), by_rank.end(), [](const Pair* a, const Pair* b) { return a->rank > b->rank; });
    for (auto at = by_rank.begin(); at != by_rank.end(); ++at) {
      Pair& pair = **at;
      if (pair.unit == 0) continue;
      const auto lower = std::find_if(at + 1, by_rank.end(), [&](const Pair* other) {
        return other->rank < pair.rank && other->unit != 0 && other->power <= pair.power;
      });
      if (lower == by_rank.end()) {
        pair.g.insert(pair.g.begin(), 0);
        ++pair.shift;
        pair.rank += 2;
        continue;
      }
      const Pair& other = **lower;
      const uint64_t times =
          ring.multiply(pair.unit * (pair.power / other.power), inverse_of(other.unit, factor.modulus));
      pair.g.resize(std::max(pair.g.size(), other.g.size()));
      subtract_multiple(pair.g.data(), other.g.data(), other.g.size(), times, factor);
      subtract_multiple(&pair.residual[k - pair.shift], &other.residual[k - other.shift], size - k, times,
                        factor);
    }
  }
  basis[0].g.resize(basis[0].rank / 2 + 1);
  return basis[0].g;
}

}  // namespace

Polynomial find_recurrence(std::span<const uint64_t> terms, Modulus modulus, Context& context) {
  const ModularRing ring{modulus};
  // From the top down: a shorter recurrence stays one when it is multiplied by x.
  Polynomial joined;
  for (const PrimePower& factor : prime_powers_of(modulus)) {
    const ModularRing small{factor.modulus};
    Polynomial reduced(terms.begin(), terms.end());
    for (uint64_t& term : reduced) term = small.from(term);
    const Polynomial part = factor.exponent == 1 ? modulo_prime(reduced, factor.prime, context)
                                                 : modulo_prime_power(reduced, factor, context);
    const uint64_t others = modulus.word() == 0 ? 1 : modulus.word() / factor.modulus.word();
    const uint64_t one_here = ring.multiply(others, inverse_of(small.from(others), factor.modulus));
    joined.resize(std::max(joined.size(), part.size()));
    for (size_t i = 0; i < part.size(); ++i) ring.add_times(joined[i], part[part.size() - 1 - i], one_here);
  }
  std::reverse(joined.begin(), joined.end());
  return joined;
}

Work work_to_find_recurrence(double order, Modulus modulus) {
  // Factoring can take milliseconds, so only small primes are tried. Their powers are the usual ones.
  const Work for_a_prime = 8 * order * std::pow(std::log2(order + 2), 2) * kModularProduct;
  Work work = for_a_prime;
  for (const uint64_t prime : {2, 3, 5, 7}) {
    double exponent = 0;
    for (Uint128 rest = Uint128{modulus.largest} + 1; rest % prime == 0; rest /= prime) ++exponent;
    work += exponent > 1 ? (prime == 2 ? 0.5 : 1.5) * exponent * order * order * kModularProduct
                         : exponent * for_a_prime;
  }
  return work;
}

}  // namespace wc
