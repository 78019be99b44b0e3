#include "arith/recurrences.hpp"

#include <flint/fmpz_poly.h>

#include <algorithm>
#include <cmath>

#include "arith/weights.hpp"

namespace wc {
namespace {

// Rounding would scatter a repeated root.
std::vector<Integer> without_repeated_roots(const std::vector<Integer>& coefficients) {
  fmpz_poly_t polynomial;
  fmpz_poly_t repeated;
  fmpz_t value;
  fmpz_poly_init(polynomial), fmpz_poly_init(repeated), fmpz_init(value);
  for (int64_t power = 0; power < std::ssize(coefficients); ++power) {
    fmpz_set_mpz(value, coefficients[power].get_mpz_t());
    fmpz_poly_set_coeff_fmpz(polynomial, power, value);
  }
  fmpz_poly_derivative(repeated, polynomial);
  fmpz_poly_gcd(repeated, repeated, polynomial);
  fmpz_poly_div(polynomial, polynomial, repeated);
  std::vector<Integer> simple(fmpz_poly_length(polynomial));
  for (size_t power = 0; power < simple.size(); ++power)
    fmpz_get_mpz(simple[power].get_mpz_t(), polynomial->coeffs + power);
  fmpz_poly_clear(polynomial), fmpz_poly_clear(repeated), fmpz_clear(value);
  return simple;
}

// Modulo the polynomial, x^N is about as large as its largest root to the power N.
double largest_root(const std::vector<Integer>& polynomial, Context& context) {
  constexpr int kSquarings = 36;
  const size_t degree = polynomial.size() - 1;
  const mpf_class zero(0, 256);
  std::vector<mpf_class> monic(degree, zero);
  for (size_t i = 0; i < degree; ++i) monic[i] = polynomial[i], monic[i] /= polynomial.back();
  std::vector<mpf_class> power(2, zero);
  power[1] = 1;
  double logarithm = 0;
  for (int squaring = 1; squaring <= kSquarings; ++squaring) {
    std::vector<mpf_class> square(2 * power.size(), zero);
    for (size_t i = 0; i < power.size(); ++i, context.poll()) {
      for (size_t k = 0; k < power.size(); ++k) square[i + k] += power[i] * power[k];
    }
    for (; square.size() > degree; square.pop_back(), context.poll()) {
      for (size_t i = 0; i < degree; ++i) square[square.size() - 1 - degree + i] -= square.back() * monic[i];
    }
    mpf_class largest = zero;
    for (const mpf_class& coefficient : square) largest = std::max<mpf_class>(largest, abs(coefficient));
    if (largest == 0) return 0;
    for (mpf_class& coefficient : square) coefficient /= largest;
    long exponent = 0;
    const double half = mpf_get_d_2exp(&exponent, largest.get_mpf_t());
    logarithm += std::ldexp(std::log2(half) + static_cast<double>(exponent), -squaring);
    power = std::move(square);
  }
  return std::exp2(logarithm);
}

// Adds a part like " - 3*n" to a sum.
void append_part(std::string& sum, bool is_negative, const std::string& size, std::string_view name) {
  sum += sum.empty() ? is_negative ? "-" : "" : is_negative ? " - " : " + ";
  sum += name.empty() ? size : size == "1" ? std::string(name) : fmt::format("{}*{}", size, name);
}

void append_term(std::string& sum, std::vector<Integer> polynomial, int sign, int64_t back) {
  while (!polynomial.empty() && polynomial.back() == 0) polynomial.pop_back();
  if (polynomial.empty()) return;
  const int lead = sgn(polynomial.back());
  std::string factor;
  for (size_t power = polynomial.size(); power-- > 0;) {
    if (polynomial[power] != 0)
      append_part(factor, sgn(polynomial[power]) != lead, Integer(abs(polynomial[power])).get_str(),
                  power == 0   ? ""
                  : power == 1 ? "n"
                               : fmt::format("n^{}", power));
  }
  append_part(sum, sign != lead, factor.find(' ') == std::string::npos ? factor : "(" + factor + ")",
              back == 0 ? "a(n)" : fmt::format("a(n-{})", back));
}

}  // namespace

Integer value_at(const std::vector<Integer>& polynomial, int64_t n) {
  Integer value;
  for (size_t power = polynomial.size(); power-- > 0;) value = value * n + polynomial[power];
  return value;
}

Rational sum_of_earlier_terms(const Recurrence& recurrence, std::span<const Rational> terms, int64_t n) {
  Rational sum;
  for (size_t back = 1; back < recurrence.coefficients.size(); ++back)
    sum += value_at(recurrence.coefficients[back], n) * terms[terms.size() - back];
  return sum;
}

double growth_of(const Recurrence& recurrence, Context& context) {
  std::vector<Integer> characteristic;
  for (int64_t back = recurrence.order; back >= 0; --back)
    characteristic.push_back(recurrence.coefficients[back].back());
  return characteristic.back() == 0 ? INFINITY
                                    : largest_root(without_repeated_roots(characteristic), context);
}

void extend_sequence(const Recurrence& recurrence, const Sequence& sequence, int64_t count,
                     const std::function<void(int64_t n, const Rational&)>& take, Context& context) {
  const std::vector<Rational>& given = sequence.terms;
  if (recurrence.coefficients.empty() || given.size() + 1 < recurrence.coefficients.size())
    bad_input("a recurrence needs as many terms as its order to go on from");
  const bool are_integers =
      std::ranges::all_of(given, [](const Rational& term) { return term.get_den() == 1; });
  std::vector<Rational> latest(given.end() - (std::ssize(recurrence.coefficients) - 1), given.end());
  Lease lease;
  for (int64_t place = 0; place < count; ++place) {
    context.report(static_cast<double>(place) / static_cast<double>(count));
    const int64_t n = sequence.first + place;
    if (place < std::ssize(given)) {
      take(n, given[place]);
      continue;
    }
    const Integer divisor = value_at(recurrence.coefficients[0], n);
    if (divisor == 0)
      bad_input("the guess does not fix a({}), whose coefficient is 0; give the terms up to that one", n);
    const Rational& term = latest.emplace_back(-sum_of_earlier_terms(recurrence, latest, n) / divisor);
    if (are_integers && term.get_den() != 1)
      bad_input("the guess makes a({}) a fraction, so it is probably wrong; give more terms", n);
    context.resize(lease, (4 + static_cast<double>(latest.size())) * RationalRing::heap_bytes(term),
                   "the latest terms");
    take(n, term);
    latest.erase(latest.begin());
  }
}

}  // namespace wc

std::string waycount::Recurrence::to_string() const {
  std::array<std::string, 2> sides;
  for (int64_t back = 0; back < std::ssize(coefficients); ++back)
    wc::append_term(sides[back == 0 ? 0 : 1], coefficients[back], back == 0 ? 1 : -1, back);
  return sides[0] + " = " + (sides[1].empty() ? "0" : sides[1]);
}
