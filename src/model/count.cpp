#include <cmath>
#include <cstdlib>
#include <ostream>

#include "base/errors.hpp"

namespace waycount {
namespace {

std::string spell_approx(Approx value) {
  constexpr std::int64_t kSafeExponent = 512;
  const bool fits_double =
      value.exponent >= 0 && value.exponent <= kSafeExponent && std::abs(value.mantissa) < 0x1p500;
  if (fits_double)
    return fmt::format("{:.11e}", std::ldexp(value.mantissa, static_cast<int>(value.exponent)));
  mpf_class wide(value.mantissa, 128);
  const auto shift = static_cast<mp_bitcnt_t>(std::abs(value.exponent));
  if (value.exponent >= 0) {
    wide <<= shift;
  } else {
    wide >>= shift;
  }
  std::string text(48, '\0');
  text.resize(gmp_snprintf(text.data(), text.size(), "%.11Fe", wide.get_mpf_t()));
  return text;
}

}  // namespace

Count Count::infinite() {
  Count count;
  count.value_ = Infinite{};
  return count;
}

Count Count::none() {
  Count count;
  count.value_ = None{};
  return count;
}

Count Count::of_fraction(Rational value) {
  Count count(std::move(value.get_num()));
  if (value.get_den() == 1) return count;
  value.get_num() = std::move(std::get<Integer>(count.value_));
  count.value_ = std::move(value);
  return count;
}

Rational Count::fraction() const { return is_fraction() ? std::get<Rational>(value_) : Rational(integer()); }

const Integer& Count::integer() const {
  if (const auto* integer = std::get_if<Integer>(&value_)) return *integer;
  wc::bad_input("the count is {}, so it has no integer value", is_approx()     ? "approximate"
                                                               : is_fraction() ? "a fraction"
                                                                               : to_string());
}

Approx Count::approx() const {
  if (const auto* approx = std::get_if<Approx>(&value_)) return *approx;
  long exponent = 0;
  if (is_fraction()) {
    const double half = mpf_get_d_2exp(&exponent, mpf_class(fraction(), 128).get_mpf_t());
    return {half, exponent};
  }
  const double mantissa = mpz_get_d_2exp(&exponent, integer().get_mpz_t());
  return {mantissa, exponent};
}

std::string Count::to_string() const {
  if (is_infinite()) return "infinite";
  if (is_none()) return "none";
  if (is_fraction()) return std::get<Rational>(value_).get_str();
  return is_approx() ? spell_approx(approx()) : integer().get_str();
}

std::ostream& operator<<(std::ostream& out, const Count& count) { return out << count.to_string(); }

}  // namespace waycount
