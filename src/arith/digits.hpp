// The memory that exact counts take besides their fixed size.
#pragma once

#include "arith/rings.hpp"
#include "model/answer.hpp"

namespace wc {

/// 0 unless the numbers are exact.
inline double bytes_of_digits(const Numbers& numbers) {
  double bytes = 0;
  if (const auto* exact = std::get_if<std::vector<Integer>>(&numbers.values)) {
    for (const Integer& value : *exact) bytes += ExactRing::heap_bytes(value);
  }
  return bytes;
}

}  // namespace wc
