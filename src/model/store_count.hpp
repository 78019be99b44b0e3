#pragma once

#include "model/answer.hpp"

namespace wc {

/// The count is of the same arithmetic as the numbers.
inline void store_count(Numbers& numbers, size_t i, const Count& count) {
  if (count.is_infinite()) return numbers.set_infinite(i);
  const bool needs_whole =
      count.is_fraction() || count.is_none() || (!count.is_approx() && count.integer() < 0);
  if (needs_whole && !std::holds_alternative<std::vector<Count>>(numbers.values)) {
    std::vector<Count> counts(numbers.size());
    for (size_t k = 0; k < counts.size(); ++k) counts[k] = numbers.at(k);
    numbers.values = std::move(counts);
  }
  if (auto* counts = std::get_if<std::vector<Count>>(&numbers.values)) return void((*counts)[i] = count);
  if (count.is_approx()) return numbers.set(i, count.approx());
  if (std::holds_alternative<std::vector<Integer>>(numbers.values)) return numbers.set(i, count.integer());
  numbers.set(i, uint64_t{count.integer().get_ui()});
}

}  // namespace wc
