// Halves a number by dividing it by a power of ten, until GMP can spell each piece in one short call.
#include "io/output/decimal.hpp"

#include <vector>

namespace wc::io {
namespace {

// GMP spells this many in about 50 ms.
constexpr size_t kDigitsAtOnce = 1 << 20;
// The digits, the halves, the divisors, and GMP's scratch space for a division.
constexpr double kBytesForADigit = 6;

// 10^digits is 5^digits shifted, and the smaller divisor is the quicker.
struct Divisor {
  size_t digits = 0;
  Integer power_of_five;
};

// Each is for twice the digits of the one before, and the last is for half of `digits`.
std::vector<Divisor> divisors_for(size_t digits, size_t digits_at_once, Context& context) {
  int halvings = 0;
  for (; digits > digits_at_once; digits = (digits + 1) / 2) ++halvings;
  std::vector<Divisor> divisors{{digits, 0}};
  mpz_ui_pow_ui(divisors[0].power_of_five.get_mpz_t(), 5, digits);
  while (std::ssize(divisors) < halvings) {
    context.poll();
    const Divisor& last = divisors.back();
    divisors.push_back({2 * last.digits, last.power_of_five * last.power_of_five});
  }
  return divisors;
}

// Returns the quotient, and leaves the remainder in `number`. A long division goes in several steps, each
// about as long as one multiplication.
Integer divide_off(Integer& number, const Divisor& divisor, Context& context) {
  constexpr size_t kDigitsWorthSteps = 1 << 23;
  const int steps = context.eager() || divisor.digits > kDigitsWorthSteps ? 4 : 1;
  const size_t bits_a_step = mpz_sizeinbase(number.get_mpz_t(), 2) / 2 / steps;
  Integer quotient;
  for (int step = steps - 1; step >= 0; --step) {
    context.poll();
    const size_t shift = divisor.digits + step * bits_a_step;
    Integer top = number >> shift;
    Integer part;
    mpz_tdiv_qr(part.get_mpz_t(), top.get_mpz_t(), top.get_mpz_t(), divisor.power_of_five.get_mpz_t());
    mpz_tdiv_r_2exp(number.get_mpz_t(), number.get_mpz_t(), shift);
    number += top << shift;
    quotient += part << (step * bits_a_step);
  }
  return quotient;
}

// Pads with zeros to `width` digits. It recurses once for each divisor.
void append_pieces(std::string& text, Integer number, size_t width, std::span<const Divisor> divisors,
                   Context& context) {
  context.poll();
  if (divisors.empty()) {
    const std::string digits = number.get_str();
    text.append(width - digits.size(), '0').append(digits);
    return;
  }
  const Divisor& divisor = divisors.back();
  const auto smaller = divisors.first(divisors.size() - 1);
  append_pieces(text, divide_off(number, divisor, context), divisor.digits, smaller, context);
  append_pieces(text, std::move(number), divisor.digits, smaller, context);
}

}  // namespace

void write_decimal(Output& output, const Integer& count, Context& context) {
  constexpr size_t kEagerDigitsAtOnce = 8;
  const size_t digits_at_once = context.eager() ? kEagerDigitsAtOnce : kDigitsAtOnce;
  const size_t digits = mpz_sizeinbase(count.get_mpz_t(), 10);
  if (digits <= digits_at_once) return output.write(count.get_str());
  Lease lease = context.reserve(kBytesForADigit * static_cast<double>(digits), "spelling the count");
  // Nothing is written until all is known, so that a timeout never leaves the start of a number.
  std::string text;
  {
    const std::vector<Divisor> divisors = divisors_for(digits, digits_at_once, context);
    text.reserve(2 * divisors.back().digits);
    append_pieces(text, count, 2 * divisors.back().digits, divisors, context);
  }
  context.resize(lease, static_cast<double>(text.size()), "spelling the count");
  output.write(std::string_view(text).substr(text.find_first_not_of('0')));
}

}  // namespace wc::io
