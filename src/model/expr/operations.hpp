// What each operator does to values. A fault in an argument is the result.
#pragma once

#include <cmath>
#include <numeric>

#include "model/expr/syntax.hpp"

namespace wc::expr {

/// Why this value, which is no number, cannot stand for one.
constexpr Value misused(Value value) { return is_fault(value) ? value : kNotANumber; }
constexpr Value checked(bool overflowed, Value result) {
  return overflowed || !is_number(result) ? kOverflow : result;
}
/// 1, 0 or a fault.
constexpr Value truth_of(Value value) { return is_number(value) ? Value{value != 0} : misused(value); }

inline Value power_of(Value base, Value exponent) {
  if (exponent < 0) return kNegativeExponent;
  Value result = 1;
  for (; exponent > 0; exponent /= 2) {
    if (exponent % 2 == 1 && __builtin_mul_overflow(result, base, &result)) return kOverflow;
    if (exponent > 1 && __builtin_mul_overflow(base, base, &base)) return kOverflow;
  }
  return checked(false, result);
}

inline Value root_of(Value number) {
  if (number < 0) return kNegativeRoot;
  auto root = static_cast<Value>(std::sqrt(static_cast<double>(number)));
  while (Int128{root} * root > number) --root;
  while (Int128{root + 1} * (root + 1) <= number) ++root;
  return root;
}

inline Value apply_unary(const Node& node, Value a) {
  if (!is_number(a)) return misused(a);
  switch (node.op) {
    case Op::negate: return checked(false, -a);
    case Op::absolute: return std::abs(a);
    case Op::root: return root_of(a);
    case Op::logical_not: return Value{a == 0};
    case Op::letter_of: return a >= 0 && a < std::ssize(node.data->values) ? node.data->values[a] : kNoSymbol;
    default: return 1;
  }
}

template <Op kOp>
Value apply_to_like_values(Value a, Value b) {
  Value result = 0;
  bool overflowed = false;
  if constexpr (kOp == Op::add) overflowed = __builtin_add_overflow(a, b, &result);
  if constexpr (kOp == Op::subtract) overflowed = __builtin_sub_overflow(a, b, &result);
  if constexpr (kOp == Op::multiply) overflowed = __builtin_mul_overflow(a, b, &result);
  if constexpr (kOp == Op::divide || kOp == Op::modulo) {
    if (b == 0) return kDivisionByZero;
    const bool rounds_up = a % b != 0 && (a < 0) != (b < 0);
    result = kOp == Op::divide ? a / b - (rounds_up ? 1 : 0) : a % b + (rounds_up ? b : 0);
  }
  if constexpr (kOp == Op::ratio)
    return b == 0 ? kDivisionByZero : a % b != 0 ? kFraction : checked(false, a / b);
  if constexpr (kOp == Op::power) return power_of(a, b);
  if constexpr (kOp == Op::bit_or) result = a | b;
  if constexpr (kOp == Op::bit_and) result = a & b;
  if constexpr (kOp == Op::bit_xor) result = a ^ b;
  if constexpr (kOp == Op::gcd) return std::gcd(a, b);
  if constexpr (kOp == Op::least) return std::min(a, b);
  if constexpr (kOp == Op::greatest) return std::max(a, b);
  if constexpr (kOp == Op::less) return Value{a < b};
  if constexpr (kOp == Op::less_equal) return Value{a <= b};
  if constexpr (kOp == Op::equal) return Value{a == b};
  if constexpr (kOp == Op::not_equal) return Value{a != b};
  if constexpr (kOp == Op::greater) return Value{a > b};
  if constexpr (kOp == Op::greater_equal) return Value{a >= b};
  return checked(overflowed, result);
}

/// Two symbols are ordered by their code points, and any two values are equal or not.
template <Op kOp>
Value apply_binary(Value a, Value b) {
  if (!is_number(std::min(a, b))) [[unlikely]] {
    if (is_fault(a) || is_fault(b)) return is_fault(a) ? a : b;
    constexpr bool kOrders = kOp >= Op::least;
    if (kOp != Op::equal && kOp != Op::not_equal && !(kOrders && !is_number(std::max(a, b))))
      return kNotANumber;
  }
  return apply_to_like_values<kOp>(a, b);
}

/// Calls use(function) with the function of an operator with two arguments, other than `at`.
template <class Use>
decltype(auto) with_binary(Op op, Use use) {
  switch (op) {
#define WAYCOUNT_BINARY(name) \
  case Op::name: return use([](Value a, Value b) { return apply_binary<Op::name>(a, b); })
    WAYCOUNT_BINARY(add);
    WAYCOUNT_BINARY(subtract);
    WAYCOUNT_BINARY(multiply);
    WAYCOUNT_BINARY(ratio);
    WAYCOUNT_BINARY(divide);
    WAYCOUNT_BINARY(modulo);
    WAYCOUNT_BINARY(power);
    WAYCOUNT_BINARY(bit_or);
    WAYCOUNT_BINARY(bit_and);
    WAYCOUNT_BINARY(bit_xor);
    WAYCOUNT_BINARY(gcd);
    WAYCOUNT_BINARY(least);
    WAYCOUNT_BINARY(greatest);
    WAYCOUNT_BINARY(less);
    WAYCOUNT_BINARY(less_equal);
    WAYCOUNT_BINARY(equal);
    WAYCOUNT_BINARY(not_equal);
    WAYCOUNT_BINARY(greater);
    default: WAYCOUNT_BINARY(greater_equal);
#undef WAYCOUNT_BINARY
  }
}

}  // namespace wc::expr
