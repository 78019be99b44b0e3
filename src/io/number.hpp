// Integers as programs and spreadsheets write them: 12, 12.0, 12,0, 1.2e+01, 1,200.00. No rounding is done.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace wc::io {

/// Whether the one mark of 1,000 or 1.000 groups thousands.
enum class Thousands {
  never,
  /// The comma does, and the point does not.
  comma,
  /// The comma might, and the point does not.
  maybe_comma,
  maybe_either
};

struct Number {
  /// A `formula`, like 1e9+7, is left to `parse_int64`.
  enum Kind { none, integer, fraction, too_large, ambiguous, formula } kind = none;
  std::int64_t value = 0;
};

Number read_number(std::string_view text, Thousands thousands);

/// Why a text of this kind gives no integer, and the way out.
std::string why_not_an_integer(std::string_view text, Number::Kind kind);

}  // namespace wc::io
