// Counts only the best routes, in any arithmetic: a value is a best total and how many routes reach it.
//
//   (a, m) + (b, n) = the one with the better total, or (a, m + n) on a tie
//   (a, m) * (b, n) = (a + b, m * n)
//
// These obey the laws of sums and products, so every pass that counts routes also counts the best ones.
#pragma once

#include "arith/rings.hpp"

namespace wc {

template <class Count>
struct Best {
  /// kNeutralMerit less the total price, so that more is better and 0 can mean that there is no route.
  int64_t merit = 0;
  Count count{};
};

/// Totals must stay below half of it in size.
inline constexpr int64_t kNeutralMerit = int64_t{1} << 62;

template <class Base>
struct BestRing {
  using Value = Best<typename Base::Value>;
  Base base;

  [[nodiscard]] Value from(uint64_t n) const { return {kNeutralMerit, base.from(n)}; }
  void add(Value& sum, const Value& term) const { add_times(sum, term, 1); }
  void add_times(Value& sum, const Value& term, uint64_t times) const {
    if (term.merit < sum.merit) return;
    if (term.merit > sum.merit) set_zero(sum.count);
    sum.merit = term.merit;
    base.add_times(sum.count, term.count, times);
  }
  [[nodiscard]] Value multiply(const Value& a, const Value& b) const {
    if (a.merit == 0 || b.merit == 0) return {};
    return {a.merit - kNeutralMerit + b.merit, base.multiply(a.count, b.count)};
  }
  static void pay(Value& value, int64_t price) { value.merit -= value.merit == 0 ? 0 : price; }
  static double heap_bytes(const Value& value) { return Base::heap_bytes(value.count); }
};

template <class Ring>
inline constexpr bool kKeepsBest = false;
template <class Base>
inline constexpr bool kKeepsBest<BestRing<Base>> = true;

/// A count of 0 modulo M still has its total.
template <class Count>
bool is_zero(const Best<Count>& value) {
  return value.merit == 0;
}

template <class Count>
void set_zero(Best<Count>& value) {
  value.merit = 0;
  set_zero(value.count);
}

}  // namespace wc
