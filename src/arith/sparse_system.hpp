// The equations x = b + A x of one strongly connected set of states. No entry of A is negative. Their
// solution is the sum of the series b + A b + A^2 b + ..., if that converges.
#pragma once

#include <optional>
#include <vector>

#include "base/errors.hpp"

namespace wc {

struct SparseSystem {
  struct Entry {
    int32_t row = 0;
    int32_t col = 0;
    /// Its place among the values.
    int32_t value = 0;
  };

  int32_t size = 0;
  /// Entries in one place add up.
  std::vector<Entry> entries;
  std::vector<Rational> values;

  /// Whether the series converges, if the sums of A's columns or rows show it: they bound its largest
  /// eigenvalue.
  [[nodiscard]] std::optional<bool> converges_by_sums() const;
};

}  // namespace wc
