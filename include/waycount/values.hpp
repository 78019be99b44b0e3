// The plain values that questions and answers are made of.
#pragma once

#include <gmpxx.h>

#include <compare>
#include <cstdint>
#include <iosfwd>
#include <stdexcept>
#include <string>
#include <utility>
#include <variant>

namespace waycount {

using Integer = mpz_class;
using Rational = mpq_class;

/// A cell, zero-based from the top left. `z` is 0 on a board with two axes.
struct Cell {
  std::int64_t row = 0;
  std::int64_t col = 0;
  std::int64_t z = 0;

  friend bool operator==(const Cell&, const Cell&) = default;
  friend std::strong_ordering operator<=>(const Cell&, const Cell&) = default;
};

/// Every failure. `what()` names the cause and the way out.
class Error : public std::runtime_error {
 public:
  enum class Kind {
    input,        ///< The question or a file is wrong.
    limit,        ///< The memory cap or the timeout would be passed.
    io,           ///< Reading or writing failed.
    mismatch,     ///< `verify` got two different answers.
    interrupted,  ///< The caller cancelled.
  };

  Error(Kind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}
  [[nodiscard]] Kind kind() const { return kind_; }

 private:
  Kind kind_;
};

/// mantissa * 2^exponent: a float that does not overflow.
struct Approx {
  double mantissa = 0;
  std::int64_t exponent = 0;
};

/// A number of routes: an integer (exact, or a residue), an approximation, or infinite. With weights or a
/// statistic it may be negative or a fraction too. In an atlas of means, a cell that no route has is `none`.
class Count {
 public:
  Count() = default;
  explicit Count(Integer value) : value_(std::move(value)) {}
  explicit Count(Approx value) : value_(value) {}
  static Count infinite();
  static Count none();
  /// The fraction is in lowest terms. A whole number becomes an integer.
  static Count of_fraction(Rational value);

  [[nodiscard]] bool is_infinite() const { return std::holds_alternative<Infinite>(value_); }
  [[nodiscard]] bool is_approx() const { return std::holds_alternative<Approx>(value_); }
  [[nodiscard]] bool is_fraction() const { return std::holds_alternative<Rational>(value_); }
  [[nodiscard]] bool is_none() const { return std::holds_alternative<None>(value_); }

  /// Throws Error unless the count is an integer.
  [[nodiscard]] const Integer& integer() const;
  /// Throws Error unless the count is an integer or a fraction.
  [[nodiscard]] Rational fraction() const;
  /// Throws Error if the count is infinite or none.
  [[nodiscard]] Approx approx() const;
  /// Like "252", "3/8", "2.45736190045e+513" or "infinite".
  [[nodiscard]] std::string to_string() const;

 private:
  struct Infinite {};
  struct None {};
  std::variant<Integer, Approx, Infinite, Rational, None> value_;
};

std::ostream& operator<<(std::ostream& out, const Count& count);

}  // namespace waycount
