// Interval arithmetic: bounds on the value of an expression, found without evaluating it.
#pragma once

#include <span>

#include "model/expr/syntax.hpp"
#include "model/values.hpp"

namespace wc::expr {

struct Interval {
  /// Holds every number that the expression can give. A side at the limit of 64 bits means no bound.
  Span numbers{kLeastNumber, INT64_MAX};
  bool may_be_symbol = false;
  bool may_fail = false;

  [[nodiscard]] bool is_always_a_number() const { return !may_be_symbol && !may_fail; }
  [[nodiscard]] bool is_bounded() const { return numbers.lo > kLeastNumber && numbers.hi < INT64_MAX; }
  friend bool operator==(const Interval&, const Interval&) = default;
};

inline Interval either_of(const Interval& a, const Interval& b) {
  return {hull(a.numbers, b.numbers), a.may_be_symbol || b.may_be_symbol, a.may_fail || b.may_fail};
}

/// What is known of the names.
struct Ranges {
  Box cells;
  const CellValues* values = nullptr;
  Box offsets{};
  std::span<const Interval> memory{};
};

Interval interval_of(const Node& node, const Ranges& ranges);

}  // namespace wc::expr
