#include "arith/polynomial.hpp"

#include <flint/nmod.h>
#include <flint/nmod_poly.h>

#include <algorithm>
#include <bit>

#include "arith/rings.hpp"
#include "base/limbs.hpp"

namespace wc {
namespace {

// FLINT's moduli fit a word. For 2^64, coefficients spaced three words apart multiply as one integer.
Polynomial multiply_wrapping(std::span<const uint64_t> a, std::span<const uint64_t> b) {
  constexpr size_t kSpacing = 3;
  const auto spread = [](std::span<const uint64_t> coefficients) {
    std::vector<mp_limb_t> words(kSpacing * coefficients.size());
    for (size_t i = 0; i < coefficients.size(); ++i) words[kSpacing * i] = coefficients[i];
    return words;
  };
  const std::vector<mp_limb_t> left = spread(a);
  const std::vector<mp_limb_t> right = spread(b);
  std::vector<mp_limb_t> words(left.size() + right.size());
  mpn_mul(words.data(), left.data(), std::ssize(left), right.data(), std::ssize(right));
  Polynomial product(a.size() + b.size() - 1);
  for (size_t i = 0; i < product.size(); ++i) product[i] = words[kSpacing * i];
  return product;
}

// The first `terms` of 1 / series, by Newton's iteration. The series starts with 1, so nothing is divided.
Polynomial reciprocal(const Polynomial& series, size_t terms, Modulus modulus) {
  const ModularRing ring{modulus};
  Polynomial inverse{1};
  while (inverse.size() < terms) {
    const size_t known = inverse.size();
    const size_t wanted = std::min(2 * known, terms);
    const Polynomial one = multiply(std::span(series).first(wanted), inverse, modulus);
    const Polynomial error = multiply(std::span(one).subspan(known, wanted - known), inverse, modulus);
    inverse.resize(wanted);
    for (size_t i = known; i < wanted; ++i) ring.subtract(inverse[i], error[i - known]);
  }
  return inverse;
}

}  // namespace

Polynomial multiply(std::span<const uint64_t> a, std::span<const uint64_t> b, Modulus modulus) {
  if (a.size() < b.size()) std::swap(a, b);
  if (modulus.word() == 0) return multiply_wrapping(a, b);
  nmod_t prepared;
  nmod_init(&prepared, modulus.word());
  Polynomial product(a.size() + b.size() - 1);
  _nmod_poly_mul(as_limbs(product.data()), as_limbs(a.data()), std::ssize(a), as_limbs(b.data()),
                 std::ssize(b), prepared);
  return product;
}

Polynomial power_of_x(uint64_t exponent, const Polynomial& divisor, Modulus modulus, Context& context) {
  const ModularRing ring{modulus};
  const size_t degree = divisor.size() - 1;
  const Polynomial inverse = reciprocal({divisor.rbegin(), divisor.rend()}, degree, modulus);
  Polynomial power{1};
  for (uint64_t bit = std::bit_floor(exponent); bit != 0; bit >>= 1) {
    context.poll();
    power = multiply(power, power, modulus);
    if ((exponent & bit) != 0) power.insert(power.begin(), 0);
    if (power.size() <= degree) continue;
    // Read from the top, a quotient is the start of a product of series.
    const size_t terms = power.size() - degree;
    const Polynomial top(power.rbegin(), power.rbegin() + static_cast<ptrdiff_t>(terms));
    Polynomial quotient = multiply(top, std::span(inverse).first(terms), modulus);
    quotient.resize(terms);
    std::reverse(quotient.begin(), quotient.end());
    const Polynomial multiple = multiply(quotient, divisor, modulus);
    power.resize(degree);
    for (size_t i = 0; i < degree; ++i) ring.subtract(power[i], multiple[i]);
  }
  power.resize(degree);
  return power;
}

// The sum is (x^(n + 1) - 1) / (x - 1), so the power is taken modulo (x - 1) times the divisor.
Polynomial sum_of_powers_of_x(uint64_t exponent, const Polynomial& divisor, Modulus modulus,
                              Context& context) {
  const Polynomial widened = multiply(divisor, Polynomial{modulus.largest, 1}, modulus);
  Polynomial sum = power_of_x(exponent + 1, widened, modulus, context);
  for (size_t i = sum.size() - 1; i > 1; --i) ModularRing{modulus}.add(sum[i - 1], sum[i]);
  sum.erase(sum.begin());
  return sum;
}

}  // namespace wc
