// What an engine returns.
#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "base/buffer.hpp"
#include "base/context.hpp"
#include "model/arithmetic.hpp"

namespace wc {

/// The counts of an atlas (cell by cell, in Box order) or of a series, stored compactly.
struct Numbers {
  using Values = std::variant<Buffer<uint32_t>, Buffer<uint64_t>, std::vector<Integer>, std::vector<Approx>,
                              std::vector<Count>>;

  /// Residues take 32 bits exactly when the modulus is at most 2^32. Whole Counts are kept only if one is a
  /// fraction, a negative integer or none.
  Values values;
  /// Empty if every count is finite. An infinite count's value is 0.
  std::vector<bool> infinite;

  // Not an aggregate: g++ 12 would destroy it twice when a later initialiser of an Answer throws.
  Numbers() = default;
  explicit Numbers(Values held) : values(std::move(held)) {}

  static Numbers zeros(const Arithmetic& arithmetic, size_t size);
  /// The least that one count takes: an exact one adds its digits.
  static double bytes_each(const Arithmetic& arithmetic);

  [[nodiscard]] size_t size() const;
  [[nodiscard]] bool is_infinite(size_t i) const { return !infinite.empty() && infinite[i]; }
  [[nodiscard]] Count at(size_t i) const;

  /// Each stores a value of the matching ring.
  void set(size_t i, uint64_t residue);
  void set(size_t i, Integer value) { std::get<std::vector<Integer>>(values)[i] = std::move(value); }
  void set(size_t i, Approx value) { std::get<std::vector<Approx>>(values)[i] = value; }
  void set_infinite(size_t i);
};

/// The cells that a route stands on, both ends included.
using Route = std::vector<Cell>;

/// Yields routes lazily. It owns everything that it needs.
class RouteSource {
 public:
  virtual ~RouteSource() = default;
  /// False when there are no more.
  virtual bool next(Route& route, Context& context) = 0;
  /// The names of the last route's moves. It is asked only where twin moves keep its cells from telling them.
  [[nodiscard]] virtual std::string letters() const { return {}; }
};

/// straight + diagonal * sqrt(2). Only `octile` diagonals count as diagonal.
struct Length {
  int64_t straight = 0;
  int64_t diagonal = 0;

  [[nodiscard]] int64_t steps() const { return straight + diagonal; }
  [[nodiscard]] double value() const;
  friend Length operator+(Length a, Length b) { return {a.straight + b.straight, a.diagonal + b.diagonal}; }
  friend bool operator==(const Length&, const Length&) = default;
  /// Exact, in integers.
  friend bool operator<(const Length& a, const Length& b) {
    const Int128 p = Int128{b.straight} - a.straight;
    const Int128 q = Int128{a.diagonal} - b.diagonal;
    // Is q * sqrt(2) < p?
    if (q == 0 || (q > 0) != (p > 0)) return p > 0 || q < 0;
    return q > 0 ? 2 * q * q < p * p : 2 * q * q > p * p;
  }
};

/// Under `--by`, what a number is the count of: a term of the series, or 0; and a value of the expression.
struct Bin {
  int64_t term = 0;
  int64_t value = 0;
  friend auto operator<=>(const Bin&, const Bin&) = default;
};

struct Answer {
  /// The method that ran, and the kernels that did its counting. The planner fills them in.
  std::string_view method{};
  std::vector<std::string_view> kernels{};

  /// For `count`.
  Count count{};
  /// For `atlas` and `series`. Empty if the atlas went to the question's sink.
  Numbers numbers{};
  /// Under `--by`, one for each of the numbers, rising.
  std::vector<Bin> bins{};
  /// For `routes`.
  std::shared_ptr<RouteSource> routes{};

  /// For a count or routes with `--shortest`, `--cheapest` or `--richest`, if there is a route.
  std::optional<Length> length{};
  std::optional<int64_t> cost{};
  /// For `align`.
  std::optional<int64_t> score{};
  /// When a count is infinite: a cycle on one of its routes. The last cell repeats the first.
  Route cycle{};
};

}  // namespace wc
