// Random weights and statistics, each as text and as a plain function of a whole route.
#pragma once

#include "support/formulas.hpp"

namespace wc::test {

struct Fraction {
  std::string text;
  /// After `t` moves.
  std::function<Rational(const Trail& trail, size_t t, int64_t choices)> value;
  /// Whether a weight reads only the last move and its cells; or whether a statistic is one sum of such a
  /// term.
  bool is_local = false;
};

Fraction random_weight(Random& random, const Vocabulary& words, bool may_be_negative);
/// With `is_whole` it is an integer, for `--by`.
Fraction random_statistic(Random& random, const Vocabulary& words, bool is_whole);

/// Nothing if the denominator has no inverse.
std::optional<Count> count_in(const Arithmetic& arithmetic, const Rational& value);

}  // namespace wc::test
