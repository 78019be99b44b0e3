// Huge binomials and powers, built from single multiplications, between which the timeout and Ctrl-C are
// heard. GMP's own functions would not return until the end.
#pragma once

#include "base/context.hpp"

namespace wc::sparse {

/// (a + b)! / (a! b!).
Integer binomial(int64_t a, int64_t b, Context& context);
Integer power_in_pieces(uint64_t base, uint64_t times, Context& context);

}  // namespace wc::sparse
