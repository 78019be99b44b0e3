// sum = [sign] product {sign product};  product = power {"*" power};
// power = number [("^" | "**") number];  number = digits ["." digits] ["e" ["+"] digits]
#include "model/integers.hpp"

#include <charconv>
#include <string>

#include "base/unicode.hpp"

namespace wc {
namespace {

// Enough for the index of any route that can be listed, and quick to refuse beyond.
constexpr double kMostBits = 1 << 24;

bool is_digit(char c) { return c >= '0' && c <= '9'; }

double bits_of(const Integer& value) { return static_cast<double>(mpz_sizeinbase(value.get_mpz_t(), 2)); }

class IntegerParser {
 public:
  IntegerParser(std::string_view text, std::string_view what) : text_(text), rest_(text), what_(what) {}

  Integer sum() {
    bool minus = take("-");
    if (!minus) take("+");
    Integer total;
    do {
      total += minus ? Integer(-product()) : product();
      minus = take("-");
    } while (minus || take("+"));
    if (!rest_.empty()) reject();
    return total;
  }

 private:
  [[noreturn]] void reject() const {
    bad_input("{}: {} is not an integer; write it like 42, 1_000_000, 1e9+7 or 2^61-1", what_,
              in_quotes(text_));
  }

  // The budget is for the whole text, so that a long sum of huge powers is refused quickly too.
  void spend(double bits) {
    if ((bits_spent_ += bits) > 4 * kMostBits || bits > kMostBits) {
      bad_input("{}: {} is too large", what_, in_quotes(text_));
    }
  }

  bool take(std::string_view token) {
    skip_spaces();
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    skip_spaces();
    return true;
  }

  void skip_spaces() {
    while (rest_.starts_with(' ')) rest_.remove_prefix(1);
  }

  Integer product() {
    Integer value = power();
    while (take("*")) {
      const Integer factor = power();
      spend(bits_of(value) + bits_of(factor));
      value *= factor;
    }
    return value;
  }

  Integer power() {
    Integer base = number();
    return take("^") || take("**") ? raise(base, number()) : base;
  }

  Integer raise(const Integer& base, const Integer& exponent) {
    spend(bits_of(exponent) > 32 ? 2 * kMostBits : bits_of(base) * exponent.get_d());
    Integer value;
    mpz_pow_ui(value.get_mpz_t(), base.get_mpz_t(), exponent.get_ui());
    return value;
  }

  Integer number() {
    const std::string_view from_here = rest_;
    std::string mantissa = digits();
    Integer shift = 0;
    if (rest_.starts_with('.')) {
      rest_.remove_prefix(1);
      const std::string fraction = digits();
      mantissa += fraction;
      shift -= fraction.size();
    }
    if (rest_.starts_with('e') || rest_.starts_with('E')) {
      rest_.remove_prefix(rest_.substr(1).starts_with('+') ? 2 : 1);
      shift += Integer(digits(), 10);
      // 1,250e9 is more likely to have a decimal comma than groups.
      if (from_here.find(',') < from_here.size() - rest_.size()) reject();
    }
    const Integer value(mantissa, 10);
    const Integer scale = raise(10, abs(shift));
    if (shift >= 0) return value * scale;
    if (value % scale != 0) reject();
    return value / scale;
  }

  std::string digits() {
    std::string found;
    const auto digit_at = [&](size_t i) { return i < rest_.size() && is_digit(rest_[i]); };
    for (bool grouped = false; !rest_.empty(); rest_.remove_prefix(1)) {
      if (digit_at(0)) {
        found += rest_[0];
      } else if (rest_[0] == ',' && !found.empty() && found[0] != '0' && (grouped || found.size() <= 3) &&
                 digit_at(1) && digit_at(2) && digit_at(3) && !digit_at(4)) {
        grouped = true;
      } else if (rest_[0] != '_' || found.empty() || !digit_at(1)) {
        break;
      }
    }
    if (found.empty()) reject();
    return found;
  }

  std::string_view text_;
  std::string_view rest_;
  std::string_view what_;
  double bits_spent_ = 0;
};

}  // namespace

Integer parse_integer(std::string_view text, std::string_view what) {
  unsigned long word = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), word);
  if (error == std::errc{} && end == text.data() + text.size()) return word;
  return IntegerParser(text, what).sum();
}

int64_t parse_int64(std::string_view text, std::string_view what, Span allowed) {
  int64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  bool fits = true;
  if (error != std::errc{} || end != text.data() + text.size()) {
    const Integer exact = parse_integer(text, what);
    fits = exact.fits_slong_p();
    value = exact.get_si();
  }
  if (!fits || !allowed.contains(value)) {
    bad_input("{}: {} is out of range; it must be from {} to {}", what, in_quotes(text), allowed.lo,
              allowed.hi);
  }
  return value;
}

int64_t parse_int64(std::string_view text, std::string_view what, Span allowed, const expr::Scope& scope) {
  if (!expr::mentions(text, "HWn") && text.find('(') == std::string_view::npos)
    return parse_int64(text, what, allowed);
  return parse_int64(expr::parse_constant(what, text, scope).get_str(), what, allowed);
}

Tuple parse_tuple(std::string_view text, char separator, std::string_view what, Span allowed) {
  Tuple tuple{{},
              static_cast<int>(std::min<ptrdiff_t>(std::count(text.begin(), text.end(), separator), 3)) + 1};
  if (tuple.axes < 2 || tuple.axes > 3) {
    bad_input("{}: {} must be two or three integers, like 3{}4", what, in_quotes(text), separator);
  }
  for (int axis = 0; axis < tuple.axes; ++axis) {
    const size_t length = std::min(text.find(separator), text.size());
    coordinate(tuple.cell, axis) = parse_int64(text.substr(0, length), what, allowed);
    text.remove_prefix(std::min(length + 1, text.size()));
  }
  return tuple;
}

std::vector<std::string> tuples_in_brackets(std::string_view text) {
  constexpr std::string_view kOpeners = "([{";
  constexpr std::string_view kClosers = ")]}";
  constexpr std::string_view kFiller = " \t\r\n,;";
  std::vector<std::string> tuples;
  // The closer of the list that holds the tuples, while it is open.
  char outer = 0;
  for (size_t at = 0; (at = text.find_first_not_of(kFiller, at)) != std::string_view::npos; ++at) {
    if (outer != 0 && text[at] == outer) {
      outer = 0;
      continue;
    }
    const size_t kind = kOpeners.find(text[at]);
    const size_t end = text.find_first_not_of("0123456789+-, \t\r\n", at + 1);
    if (kind == std::string_view::npos || end == std::string_view::npos) return {};
    std::string inside(text.substr(at + 1, end - at - 1));
    if (text[end] == kClosers[kind] && inside.find(',') != std::string::npos) {
      // A space between two digits stays, to be refused.
      std::string& tuple = tuples.emplace_back();
      for (const std::string_view part : expr::split_outside_brackets(inside, ","))
        (tuple += trim(part)) += ',';
      tuple.pop_back();
      at = end;
    } else if (outer == 0 && tuples.empty()) {
      outer = kClosers[kind];
    } else {
      return {};
    }
  }
  return outer == 0 ? tuples : std::vector<std::string>();
}

}  // namespace wc
