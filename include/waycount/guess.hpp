// Guesses the linear recurrence of a sequence. Of the Options, only the caps and `progress` apply.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "waycount/options.hpp"

namespace waycount {

/// The sum of p[i](n) * a(n - i), for i from 0 to `order`, is 0. It fits the terms that were given, and is
/// not proved.
struct Recurrence {
  std::int64_t order = 0;
  std::int64_t degree = 0;
  /// coefficients[i][k] is that of n^k in p[i].
  std::vector<std::vector<Integer>> coefficients;
  /// How many more terms it fits than it took to find it.
  std::int64_t confirmed = 0;
  /// The limit of |a(n)|^(1/n) that it allows. Infinite for terms that grow like a factorial.
  double growth = 0;

  /// Like "a(n) = a(n-1) + a(n-2)".
  [[nodiscard]] std::string to_string() const;
};

/// The one with the fewest unknowns, if at least 8 spare terms confirm it. terms[0] is a(first).
std::optional<Recurrence> guess(const std::vector<Rational>& terms, std::int64_t first = 0,
                                const Options& options = {});

/// The first `count` terms: those that are given, and then those of the recurrence.
std::vector<Rational> extend(const Recurrence& recurrence, std::vector<Rational> terms, std::int64_t first,
                             std::int64_t count, const Options& options = {});

}  // namespace waycount
