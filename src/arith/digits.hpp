// The memory that exact counts take besides their fixed size.
#pragma once

#include "arith/rings.hpp"
#include "model/answer.hpp"

namespace wc {

inline double heap_bytes_of(const Count& count) {
  if (count.is_infinite() || count.is_approx() || count.is_none()) return 0;
  if (!count.is_fraction()) return ExactRing::heap_bytes(count.integer());
  const Rational fraction = count.fraction();
  return ExactRing::heap_bytes(fraction.get_num()) + ExactRing::heap_bytes(fraction.get_den());
}

/// 0 unless the numbers are exact.
inline double bytes_of_digits(const Numbers& numbers) {
  double bytes = 0;
  if (const auto* exact = std::get_if<std::vector<Integer>>(&numbers.values)) {
    for (const Integer& value : *exact) bytes += ExactRing::heap_bytes(value);
  }
  return bytes;
}

}  // namespace wc
