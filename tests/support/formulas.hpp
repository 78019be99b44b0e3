// Random expressions, each as text and as a plain function of a whole route. Nothing here uses the product's
// parser or evaluator.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "support/questions.hpp"

namespace wc::test {

struct Plain {
  int64_t number = 0;
  /// The number is then a character's code, and 0 for "".
  bool is_symbol = false;

  friend bool operator==(const Plain&, const Plain&) = default;
};

/// Thrown where an expression has no value.
struct Fault {};

/// A route so far. Each list has an entry for the start, and one for each move.
struct Trail {
  std::vector<Cell> cells;
  /// 0 for the start, and for a move with no name.
  std::string names;
  std::vector<std::vector<Plain>> counters;
  /// On a wrapped board, the moves as they were written; else empty.
  std::vector<Cell> steps{};
};

struct Formula {
  std::string text;
  /// How tightly the text binds: 0 for `if`, up to 10 for a name.
  int level = 0;
  /// Its value after `t` moves.
  std::function<Plain(const Trail& trail, size_t t)> value;

  [[nodiscard]] int64_t number(const Trail& trail, size_t t) const;
  [[nodiscard]] bool holds_on(Cell cell) const { return number({{cell}, {}, {}}, 0) != 0; }
};

/// What an expression may name.
struct Vocabulary {
  Box box;
  int axes = 2;
  int64_t first_index = 0;
  bool has_sides = true;
  /// Row by row; empty if the cells have none.
  std::vector<Plain> values{};
  std::string move_names{};
  size_t counters = 0;
  /// Without this, only the cell.
  bool reads_route = true;
  bool may_fail = false;
};

Formula random_number(Random& random, const Vocabulary& words, int depth);
Formula random_condition(Random& random, const Vocabulary& words, int depth);
/// The text is the pattern, and the value tells whether the route's last moves spell it.
Formula random_pattern(Random& random, const std::string& move_names);

/// Parts of the shapes that are lowered in ways of their own.
Formula literal(int64_t number);
Formula counter_named(size_t index);
/// A name like "v", "prev.r", "dc" or "t".
Formula named(const Vocabulary& words, const std::string& name);
/// An operator, or "min", "max", "xor" or "gcd".
Formula applied(const std::string& sign, const Formula& a, const Formula& b);
/// "sum", "min", "max" or "xor".
Formula total_of(const std::string& kind, const Formula& term);

}  // namespace wc::test
