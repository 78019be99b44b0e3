// Which kind of number a question is answered in.
#pragma once

#include "base/errors.hpp"

namespace wc {

/// Any M from 1 to 2^64, held as M - 1 so that it fits a word.
struct Modulus {
  uint64_t largest = 0;

  static Modulus of(uint64_t modulus) { return {modulus - 1}; }
  /// M itself, which wraps to 0 for 2^64.
  [[nodiscard]] uint64_t word() const { return largest + 1; }
  [[nodiscard]] Integer integer() const { return Integer(largest) + 1; }
  [[nodiscard]] bool fits_32_bits() const { return largest <= UINT32_MAX; }
};

struct Arithmetic {
  enum class Kind { exact, modular, approx };
  Kind kind = Kind::exact;
  Modulus modulus{};
  /// For weights in lanes, under `approx`. With `in_doubles` a count has no exponent of its own, and what
  /// falls below 2^-900 is lost. Otherwise a route starts as 2^bias, which keeps the exponents of all counts
  /// above that of 0.
  bool in_doubles = false;
  int64_t bias = 0;

  static Arithmetic modulo(Modulus modulus) { return {Kind::modular, modulus}; }
  [[nodiscard]] bool is_exact() const { return kind == Kind::exact; }
  [[nodiscard]] bool is_modular() const { return kind == Kind::modular; }
  [[nodiscard]] bool is_approx() const { return kind == Kind::approx; }
};

}  // namespace wc
