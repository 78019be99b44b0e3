#include "engines/binomials/sums.hpp"

#include <array>
#include <cmath>

#include "arith/prime_powers.hpp"
#include "arith/rings.hpp"

namespace wc::binomials {
namespace {

using Pair = std::array<uint64_t, 2>;

Pair first_term(const Sum& sum) {
  return {1 + static_cast<uint64_t>(sum.more_rows * sum.down),
          1 + static_cast<uint64_t>(sum.more_cols * sum.across)};
}

// From term k to the next, besides the weight.
Pair rising(const Sum& sum, int64_t k) {
  return {static_cast<uint64_t>(sum.down - k), static_cast<uint64_t>(sum.across - k)};
}
Pair falling(const Sum& sum, int64_t k) {
  return {static_cast<uint64_t>(k + 1 + sum.more_rows), static_cast<uint64_t>(k + 1 + sum.more_cols)};
}

// Over some ratios: their product is `above / below`, and the sum of their partial products is `total /
// below`.
struct Split {
  Integer above;
  Integer below;
  Integer total;
};

// Binary splitting keeps the factors of each product about equally long.
Split split(const Sum& sum, int64_t first, int64_t end,
            Pulse& pulse) {  // NOLINT(misc-no-recursion): it halves.
  if (end - first == 1) {
    const Integer above = Integer(rising(sum, first)[0]) * rising(sum, first)[1] * sum.weight;
    return {above, Integer(falling(sum, first)[0]) * falling(sum, first)[1], above};
  }
  const Split left = split(sum, first, (first + end) / 2, pulse);
  const Split right = split(sum, (first + end) / 2, end, pulse);
  pulse(end - first);
  return {left.above * right.above, left.below * right.below,
          left.total * right.below + left.above * right.total};
}

// The modulus's primes have no inverses, so their exponents in the present term are kept apart.
class PrimePowers {
 public:
  explicit PrimePowers(Modulus modulus) : ring_{modulus} {
    for (const PrimePower& factor : prime_powers_of(modulus)) primes_.push_back({factor.prime, 0, {1}});
  }

  /// The product of what is left of the factors.
  uint64_t take_out_of(Pair factors, int sign) {
    for (uint64_t& factor : factors) {
      for (Prime& prime : primes_) {
        for (; factor >= prime.value && factor % prime.value == 0; factor /= prime.value)
          prime.exponent += sign;
      }
    }
    return ring_.multiply(factors[0], factors[1]);
  }

  uint64_t times(uint64_t unit) {
    for (Prime& prime : primes_) {
      while (std::ssize(prime.powers) <= prime.exponent)
        prime.powers.push_back(ring_.multiply(prime.powers.back(), prime.value));
      if (prime.exponent > 0) unit = ring_.multiply(unit, prime.powers[prime.exponent]);
    }
    return unit;
  }

 private:
  struct Prime {
    uint64_t value;
    int exponent;
    std::vector<uint64_t> powers;
  };

  ModularRing ring_;
  std::vector<Prime> primes_;
};

}  // namespace

Integer exact_value(const Sum& sum, Context& context) {
  const Integer first = Integer(first_term(sum)[0]) * first_term(sum)[1];
  if (sum.terms() == 0) return Integer(first);
  Pulse pulse(context);
  const Split all = split(sum, 0, sum.terms(), pulse);
  return first * (all.below + all.total) / all.below;
}

// The terms and their sum share a denominator, which is inverted once.
uint64_t value_modulo(const Sum& sum, Modulus modulus, Context& context) {
  if (modulus.largest == 0) return 0;
  const ModularRing ring{modulus};
  PrimePowers powers(modulus);
  uint64_t term = powers.take_out_of(first_term(sum), 1);
  uint64_t total = powers.times(term);
  uint64_t denominator = 1;
  Pulse pulse(context);
  for (int64_t k = 0; k < sum.terms(); ++k, pulse(4)) {
    term = ring.multiply(term, ring.multiply(powers.take_out_of(rising(sum, k), 1), sum.weight));
    const uint64_t below = powers.take_out_of(falling(sum, k), -1);
    denominator = ring.multiply(denominator, below);
    total = ring.multiply(total, below);
    ring.add(total, powers.times(term));
  }
  Integer inverse = denominator;
  mpz_invert(inverse.get_mpz_t(), inverse.get_mpz_t(), modulus.integer().get_mpz_t());
  return ring.multiply(total, inverse.get_ui());
}

Approx approximate_value(const Sum& sum, Context& context) {
  constexpr int kBitsInAShift = 4096;
  const auto product = [](Pair factors) {
    return static_cast<long double>(factors[0]) * static_cast<long double>(factors[1]);
  };
  long double term = product(first_term(sum));
  long double total = term;
  int64_t exponent = 0;
  Pulse pulse(context);
  // The terms rise and then fall, so one that is too small to matter is followed by smaller ones.
  for (int64_t k = 0; k < sum.terms() && term > total * 0x1p-200L; ++k, pulse()) {
    total += term *=
        static_cast<long double>(sum.weight) * product(rising(sum, k)) / product(falling(sum, k));
    if (total < 0x1p4096L) continue;
    term = std::ldexp(term, -kBitsInAShift);
    total = std::ldexp(total, -kBitsInAShift);
    exponent += kBitsInAShift;
  }
  int more = 0;
  const auto half = static_cast<double>(std::frexp(total, &more));
  // Rounding to a double may have made it 1.
  return half < 1 ? ApproxRing::from(half, exponent + more) : ApproxRing::from(0.5, exponent + more + 1);
}

}  // namespace wc::binomials
