#include "io/number.hpp"

#include <algorithm>
#include <charconv>

#include "base/unicode.hpp"
#include "model/geometry.hpp"

namespace wc::io {
namespace {

constexpr size_t kNowhere = std::string_view::npos;
// Far more characters than any program prints for a number within our range.
constexpr size_t kLongestNumber = 128;
constexpr std::string_view kDigits = "0123456789";

// In ASCII, with an underscore for each mark that can only group digits.
std::string normalised(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const char32_t point = take_code_point(text);
    const bool groups = point == '\'' || point == 0x2019 || (point >= 0x80 && is_space(point));
    plain += groups ? '_' : to_ascii(point) < 128 ? static_cast<char>(to_ascii(point)) : '?';
  }
  return plain;
}

bool take_minus(std::string_view& text) {
  const bool minus = text.starts_with('-');
  if (minus || text.starts_with('+')) text.remove_prefix(1);
  return minus;
}

bool only_digits(std::string_view text) { return text.find_first_not_of(kDigits) == kNowhere; }

// Digits alone, or in threes with one kind of mark between.
bool well_grouped(std::string_view text) {
  const size_t first = text.find_first_not_of(kDigits);
  if (first == kNowhere) return true;
  if (first == 0 || first > 3 || text[0] == '0' || (text.size() - first) % 4 != 0) return false;
  for (size_t at = first; at < text.size(); at += 4) {
    if (text[at] != text[first] || !only_digits(text.substr(at + 1, 3))) return false;
  }
  return text[first] == ',' || text[first] == '.' || text[first] == '_';
}

// The digits of the mantissa, times 10^shift.
Number scaled(std::string_view mantissa, int64_t shift, bool minus) {
  std::string digits;
  std::copy_if(mantissa.begin(), mantissa.end(), std::back_inserter(digits), is_digit);
  if (digits.empty()) return {};
  for (; digits.ends_with('0'); ++shift) digits.pop_back();
  if (digits.empty()) return {Number::integer, 0};
  if (shift < 0) return {Number::fraction};
  Int128 value = 0;
  for (size_t i = 0; i < digits.size() + shift; ++i) {
    value = 10 * value + (i < digits.size() ? digits[i] - '0' : 0);
    if (value > kFar) return {Number::too_large};
  }
  return {Number::integer, static_cast<int64_t>(minus ? -value : value)};
}

Number read_decimal(std::string_view text, Thousands thousands) {
  const bool minus = take_minus(text);
  const size_t letter = text.find_first_of("eE");
  int64_t shift = 0;
  if (letter != kNowhere) {
    std::string_view power = text.substr(letter + 1);
    const bool down = take_minus(power);
    if (power.empty() || power.size() > 9 || !only_digits(power)) return {};
    std::from_chars(power.data(), power.data() + power.size(), shift);
    shift = down ? -shift : shift;
    text = text.substr(0, letter);
  }
  const size_t mark = text.find_last_of(",.");
  if (mark == kNowhere || text.find(text[mark]) != mark)
    return well_grouped(text) ? scaled(text, shift, minus) : Number{};
  if (letter == kNowhere && thousands != Thousands::never && well_grouped(text)) {
    if (text[mark] == ',' && thousands == Thousands::comma) return scaled(text, 0, minus);
    if (text[mark] == ',' || thousands == Thousands::maybe_either) return {Number::ambiguous};
  }
  const std::string_view decimals = text.substr(mark + 1);
  if (!well_grouped(text.substr(0, mark)) || !only_digits(decimals)) return {};
  if (text[mark] == ',' && (mark == 0 || decimals.empty())) return {};
  return scaled(text, shift - static_cast<int64_t>(decimals.size()), minus);
}

}  // namespace

Number read_number(std::string_view text, Thousands thousands) {
  if (text.empty() || text.size() > kLongestNumber || is_letter(text[0])) return {};
  int64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error == std::errc{} && end == text.data() + text.size()) {
    return {value < -kFar || value > kFar ? Number::too_large : Number::integer, value};
  }
  const Number number = read_decimal(normalised(text), thousands);
  // A formula must hold a power, so that a date is not taken for a difference.
  const bool formula = is_digit(text[0]) && is_digit(text.back()) && text.find_first_of("^e") != kNowhere &&
                       text.find_first_not_of("0123456789^e+-*") == kNowhere;
  return number.kind == Number::none && formula ? Number{Number::formula} : number;
}

std::string why_not_an_integer(std::string_view text, Number::Kind kind) {
  if (text.empty()) return "a number is missing here; fill it in";
  const std::string shown = in_quotes(text);
  switch (kind) {
    case Number::fraction: return shown + " is not a whole number; scale or round the values first";
    case Number::too_large: return shown + " is out of range; a number must lie within 10^18 of 0";
    case Number::ambiguous:
      return shown + " may hold thousands or decimals; write the number without its mark";
    default: return shown + " is not a number; write it like 42, -7 or 1.0e+03";
  }
}

}  // namespace wc::io
