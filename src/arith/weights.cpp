#include "arith/weights.hpp"

namespace wc {
namespace {

// What is left of a difference below this share of its terms is rounding.
constexpr double kRoundingShare = 0x1p-44;
constexpr mp_bitcnt_t kWideBits = 192;

Approx signed_approx(double mantissa, int64_t exponent) {
  if (mantissa == 0) return {};
  int more = 0;
  const double half = std::frexp(std::abs(mantissa), &more);
  const Approx size = ApproxRing::from(half, exponent + more);
  return {std::copysign(size.mantissa, mantissa), size.exponent};
}

Approx approx_of_float(const mpf_class& number) {
  long exponent = 0;
  const double half = mpf_get_d_2exp(&exponent, number.get_mpf_t());
  return signed_approx(half, exponent);
}

std::optional<Integer> inverse_of(const Integer& number, Modulus modulus) {
  Integer inverse;
  if (modulus.largest == 0) return inverse;
  if (mpz_invert(inverse.get_mpz_t(), number.get_mpz_t(), modulus.integer().get_mpz_t()) == 0) return {};
  return inverse;
}

}  // namespace

std::optional<uint64_t> residue_of(const Rational& number, Modulus modulus) {
  const std::optional<Integer> inverse = number.get_den() == 1 ? 1 : inverse_of(number.get_den(), modulus);
  if (!inverse) return {};
  Integer residue = number.get_num() * *inverse;
  mpz_mod(residue.get_mpz_t(), residue.get_mpz_t(), modulus.integer().get_mpz_t());
  return residue.get_ui();
}

// GMP cuts digits off, which over many moves would add up. So the cut part is added back, and rounds.
Approx approx_of(const Rational& number) {
  const mpf_class wide(number, kWideBits);
  const Approx cut = approx_of_float(wide);
  const Approx rest = approx_of_float(mpf_class(wide - mpf_class(rational_of(cut), kWideBits), kWideBits));
  Approx sum = cut;
  if (rest.mantissa > 0) ApproxRing::add(sum, rest);
  return sum;
}

Rational rational_of(Approx number) {
  const Rational mantissa(number.mantissa);
  const auto shift = static_cast<mp_bitcnt_t>(std::abs(number.exponent));
  return number.exponent < 0 ? Rational(mantissa >> shift) : Rational(mantissa << shift);
}

uint64_t value_in(const ModularRing& ring, const Rational& number) {
  if (const std::optional<uint64_t> residue = residue_of(number, ring.modulus)) return *residue;
  bad_input(
      "the denominator {} has no inverse modulo {}; choose a modulus that shares no factor with it, or drop "
      "--mod",
      in_quotes(number.get_den().get_str()), ring.modulus.integer().get_str());
}

Count converted(const Count& exact, const Arithmetic& arithmetic) {
  if (exact.is_infinite() || exact.is_none() || arithmetic.is_exact()) return exact;
  WeightedSum sum(arithmetic);
  sum.add(convert(1, arithmetic), exact.fraction());
  return sum.total();
}

bool is_zero(const Count& count) {
  return count.is_approx() ? count.approx().mantissa == 0
                           : !count.is_infinite() && !count.is_fraction() && count.integer() == 0;
}

Count power_of(const Rational& base, int64_t exponent, const Arithmetic& arithmetic) {
  if (arithmetic.is_modular()) {
    Integer power = value_in(ModularRing{arithmetic.modulus}, base);
    mpz_powm_ui(power.get_mpz_t(), power.get_mpz_t(), exponent, arithmetic.modulus.integer().get_mpz_t());
    return Count(std::move(power));
  }
  if (arithmetic.is_approx()) {
    if (std::abs(log2_of(approx_of(base))) * static_cast<double>(exponent) > 0x1p62)
      over_limit("--approx: the exponent of this weight passes 2^62; allow fewer steps");
    mpf_class power(base, kWideBits);
    mpf_pow_ui(power.get_mpf_t(), power.get_mpf_t(), exponent);
    return Count(approx_of_float(power));
  }
  Rational power;
  mpz_pow_ui(power.get_num_mpz_t(), base.get_num_mpz_t(), exponent);
  mpz_pow_ui(power.get_den_mpz_t(), base.get_den_mpz_t(), exponent);
  return count_of(power);
}

Count product(const Count& a, const Count& b, const Arithmetic& arithmetic) {
  if (arithmetic.is_exact()) return count_of(Rational(a.fraction() * b.fraction()));
  if (arithmetic.is_modular())
    return count_of(ModularRing{arithmetic.modulus}.multiply(a.integer().get_ui(), b.integer().get_ui()));
  return Count(
      signed_approx(a.approx().mantissa * b.approx().mantissa, a.approx().exponent + b.approx().exponent));
}

std::optional<Count> quotient(const Count& a, const Count& b, const Arithmetic& arithmetic) {
  if (arithmetic.is_modular()) {
    const std::optional<Integer> inverse = inverse_of(b.integer(), arithmetic.modulus);
    if (!inverse) return {};
    return count_of(ModularRing{arithmetic.modulus}.multiply(a.integer().get_ui(), inverse->get_ui()));
  }
  if (is_zero(b)) return {};
  if (arithmetic.is_exact()) return count_of(Rational(a.fraction() / b.fraction()));
  return Count(
      signed_approx(a.approx().mantissa / b.approx().mantissa, a.approx().exponent - b.approx().exponent));
}

void WeightedSum::add(const Count& count, const Rational& coefficient) {
  if (coefficient == 0) return;
  if (count.is_infinite()) {
    is_infinite_ = true;
  } else if (arithmetic_.is_exact()) {
    exact_ += count.fraction() * coefficient;
  } else if (arithmetic_.is_modular()) {
    const ModularRing ring{arithmetic_.modulus};
    ring.add(residue_,
             ring.multiply(count.integer().get_ui(), coefficient == 1 ? 1 : value_in(ring, coefficient)));
  } else {
    const Approx value = count.approx();
    const Approx size = signed_approx(std::abs(value.mantissa), value.exponent);
    ApproxRing::add(
        sizes_[(value.mantissa < 0) == (coefficient < 0) ? 0 : 1],
        coefficient == 1 ? size : ApproxRing::multiply(size, approx_of(Rational(abs(coefficient)))));
  }
}

Count WeightedSum::total() const {
  if (is_infinite_) return Count::infinite();
  if (!arithmetic_.is_approx()) return arithmetic_.is_exact() ? count_of(exact_) : count_of(residue_);
  const auto [up, down] = sizes_;
  if (down.mantissa == 0) return Count(up);
  const int64_t exponent = up.mantissa == 0 ? down.exponent : std::max(up.exponent, down.exponent);
  const auto scaled = [&](Approx size) {
    return std::ldexp(size.mantissa,
                      static_cast<int>(std::clamp<int64_t>(size.exponent - exponent, -4096, 0)));
  };
  const double difference = scaled(up) - scaled(down);
  return Count(signed_approx(std::abs(difference) < kRoundingShare * scaled(up) ? 0 : difference, exponent));
}

}  // namespace wc
