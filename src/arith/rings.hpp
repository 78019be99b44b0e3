// The three arithmetics behind one interface, so that an algorithm is written once for all of them.
// A value-initialised Value is zero. A zero residue says nothing about whether there is a route.
#pragma once

#include <cmath>

#include "model/arithmetic.hpp"

namespace wc {

struct ExactRing {
  using Value = Integer;

  static Value from(uint64_t n) { return n; }
  static void add(Value& sum, const Value& term) { sum += term; }
  static void subtract(Value& sum, const Value& term) { sum -= term; }
  static void add_times(Value& sum, const Value& term, uint64_t times) {
    if (times == 1) return add(sum, term);
    mpz_addmul_ui(sum.get_mpz_t(), term.get_mpz_t(), times);
  }
  static Value multiply(const Value& a, const Value& b) { return a * b; }
  /// What the value takes on the heap, with the allocator's header.
  static double heap_bytes(const Value& value) {
    const size_t limbs = mpz_size(value.get_mpz_t());
    return limbs == 0 ? 0 : 8.0 * static_cast<double>(limbs) + 32;
  }
};

struct ModularRing {
  using Value = uint64_t;
  Modulus modulus;

  [[nodiscard]] Value from(uint64_t n) const { return n <= modulus.largest ? n : n % modulus.word(); }
  // The sum passes M - 1 exactly when the term passes the room left. This never overflows, and M = 2^64
  // subtracts 0 from a sum that has wrapped.
  void add(Value& sum, Value term) const {
    sum += term - (term > modulus.largest - sum ? modulus.word() : 0);
  }
  void subtract(Value& sum, Value term) const { sum += (term > sum ? modulus.word() : 0) - term; }
  void add_times(Value& sum, Value term, uint64_t times) const {
    add(sum, times == 1 ? term : multiply(term, times));
  }
  [[nodiscard]] Value multiply(Value a, Value b) const {
    return modulus.word() == 0 ? a * b : static_cast<Value>(Uint128{a} * b % modulus.word());
  }
  static double heap_bytes(Value /*value*/) { return 0; }
};

/// For moduli up to 2^32, where tables are worth halving and products need no division.
class NarrowModularRing {
 public:
  using Value = uint32_t;

  explicit NarrowModularRing(Modulus modulus) : modulus_(modulus.word()), inverse_(UINT64_MAX / modulus_) {}

  // Barrett's quotient is at most one short.
  [[nodiscard]] Value from(uint64_t n) const {
    return below_modulus(n - static_cast<uint64_t>(Uint128{n} * inverse_ >> 64) * modulus_);
  }
  void add(Value& sum, Value term) const { sum = below_modulus(uint64_t{sum} + term); }
  void subtract(Value& sum, Value term) const { sum = below_modulus(sum + modulus_ - term); }
  void add_times(Value& sum, Value term, uint64_t times) const {
    add(sum, times == 1 ? term : multiply(term, from(times)));
  }
  [[nodiscard]] Value multiply(Value a, Value b) const { return from(uint64_t{a} * b); }
  static double heap_bytes(Value /*value*/) { return 0; }

 private:
  [[nodiscard]] Value below_modulus(uint64_t n) const {
    return static_cast<Value>(std::min(n, n - modulus_));
  }

  uint64_t modulus_;
  uint64_t inverse_;
};

/// The exponent is a multiple of 256 and the mantissa is 0 or in [1, 2^256), so most sums are one
/// addition. Counts are never negative: each operation adds a relative error of at most 2^-53.
struct ApproxRing {
  using Value = Approx;

  static Value from(uint64_t n) { return {static_cast<double>(n), 0}; }
  static Value from(const Integer& n) {
    long exponent = 0;
    const double half = mpz_get_d_2exp(&exponent, n.get_mpz_t());
    return n == 0 ? Value{} : from(half, exponent);
  }
  /// half * 2^exponent, where `half` is in [1/2, 1).
  static Value from(double half, int64_t exponent) {
    return {std::ldexp(half, static_cast<int>((exponent - 1) & (kBlock - 1)) + 1), (exponent - 1) & -kBlock};
  }
  static void add(Value& sum, Value term) {
    if (sum.exponent != term.exponent) {
      // 0 has the exponent 0, which is above that of a small weight.
      if (sum.mantissa == 0 || (term.mantissa != 0 && sum.exponent < term.exponent)) std::swap(sum, term);
      term.mantissa = sum.exponent - term.exponent == kBlock ? term.mantissa * 0x1p-256 : 0;
    }
    sum = normalised({sum.mantissa + term.mantissa, sum.exponent});
  }
  static void add_times(Value& sum, Value term, uint64_t times) {
    add(sum, times == 1 ? term : multiply(term, from(times)));
  }
  static Value multiply(Value a, Value b) {
    if (a.mantissa == 0 || b.mantissa == 0) return {};
    return normalised({a.mantissa * b.mantissa, a.exponent + b.exponent});
  }
  static double heap_bytes(Value /*value*/) { return 0; }

 private:
  static constexpr int64_t kBlock = 256;
  static Value normalised(Value value) {
    return value.mantissa < 0x1p256 ? value : Value{value.mantissa * 0x1p-256, value.exponent + kBlock};
  }
};

template <class Value>
bool is_zero(const Value& value) {
  if constexpr (std::is_same_v<Value, Approx>) {
    return value.mantissa == 0;
  } else {
    return value == 0;
  }
}

/// An exact value keeps its memory for the next.
template <class Value>
void set_zero(Value& value) {
  if constexpr (std::is_same_v<Value, Approx>) {
    value = {};
  } else {
    value = 0;
  }
}

/// Minus infinity for 0.
inline double log2_of(Approx value) {
  return std::log2(value.mantissa) + static_cast<double>(value.exponent);
}

/// Calls `work` with the ring of the arithmetic. `Count(value)` and `Numbers::set` take any ring's values.
template <class Job>
decltype(auto) with_ring(const Arithmetic& arithmetic, Job work) {
  if (arithmetic.is_modular()) return work(ModularRing{arithmetic.modulus});
  if (arithmetic.is_approx()) return work(ApproxRing{});
  return work(ExactRing{});
}

/// An exact count in the given arithmetic.
inline Count convert(const Integer& exact, const Arithmetic& arithmetic) {
  if (arithmetic.is_approx()) return Count(ApproxRing::from(exact));
  return Count(arithmetic.is_exact() ? exact : Integer(exact % arithmetic.modulus.integer()));
}

}  // namespace wc
