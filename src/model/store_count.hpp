#pragma once

#include "model/answer.hpp"

namespace wc {

/// The count is of the same arithmetic as the numbers.
inline void store_count(Numbers& numbers, size_t i, const Count& count) {
  if (count.is_infinite()) return numbers.set_infinite(i);
  if (count.is_approx()) return numbers.set(i, count.approx());
  if (std::holds_alternative<std::vector<Integer>>(numbers.values)) return numbers.set(i, count.integer());
  numbers.set(i, uint64_t{count.integer().get_ui()});
}

}  // namespace wc
