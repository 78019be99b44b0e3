// Finds a linear recurrence, with constant or polynomial coefficients, that fits the terms of a sequence.
#pragma once

#include <functional>

#include "base/context.hpp"
#include "model/arithmetic.hpp"
#include "waycount/guess.hpp"

namespace wc {

using waycount::Recurrence;

struct Sequence {
  /// The index of the first term.
  int64_t first = 0;
  std::vector<Rational> terms{};
};

inline constexpr int64_t kLeastSpareTerms = 8;
inline constexpr int64_t kHighestGuessedDegree = 40;

std::optional<Recurrence> guess_recurrence(const Sequence& sequence, Context& context);

/// The highest order that is tried with coefficients of this degree; 0 if none is.
int64_t highest_order_tried(int64_t terms, int64_t degree);

}  // namespace wc
