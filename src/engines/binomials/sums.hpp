// Sums of products of two binomials, term by term.
#pragma once

#include "base/context.hpp"
#include "model/answer.hpp"

namespace wc::binomials {

/// The sum over k of C(down + more_rows, k + more_rows) * C(across + more_cols, k + more_cols) * weight^k.
struct Sum {
  int64_t down = 0;
  int64_t across = 0;
  /// Each is 0 or 1.
  int more_rows = 0;
  int more_cols = 0;
  uint64_t weight = 1;

  /// After the first.
  [[nodiscard]] int64_t terms() const { return std::min(down, across); }
};

Integer exact_value(const Sum& sum, Context& context);
uint64_t value_modulo(const Sum& sum, Modulus modulus, Context& context);
Approx approximate_value(const Sum& sum, Context& context);

}  // namespace wc::binomials
