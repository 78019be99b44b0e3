#pragma once

#include "arith/polynomial.hpp"
#include "base/work.hpp"

namespace wc {

/// A monic polynomial g of least degree with sum(g[i] * terms[n + i]) = 0 wherever the terms reach, for any
/// modulus from 2. The terms must start a sequence that obeys a recurrence of at most half their number;
/// then g holds for all of it.
Polynomial find_recurrence(std::span<const uint64_t> terms, Modulus modulus, Context& context);

/// On one core, for 2 * order terms.
Work work_to_find_recurrence(double order, Modulus modulus);

}  // namespace wc
