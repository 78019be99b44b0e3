// What can be worked out from a recurrence with polynomial coefficients.
#pragma once

#include <span>

#include "arith/guess.hpp"

namespace wc {

Integer value_at(const std::vector<Integer>& polynomial, int64_t n);

/// All of the recurrence's sum but the part of a(n). The terms end with a(n - 1).
Rational sum_of_earlier_terms(const Recurrence& recurrence, std::span<const Rational> terms, int64_t n);

/// See `Recurrence::growth`.
double growth_of(const Recurrence& recurrence, Context& context);

/// Gives the first `count` terms to `take`, and holds only a few. Throws where the recurrence does not fix a
/// term, or makes a fraction of a sequence of integers.
void extend_sequence(const Recurrence& recurrence, const Sequence& sequence, int64_t count,
                     const std::function<void(int64_t n, const Rational&)>& take, Context& context);

}  // namespace wc
