// The one parser of expressions. It builds a tree, and never runs the text.
#pragma once

#include <optional>

#include "model/expr/syntax.hpp"

namespace wc::expr {

inline constexpr size_t kLongestExpression = 1'000'000;
inline constexpr int kDeepestBrackets = 100;
/// How many operators may be applied one to the result of another, as in a long sum.
inline constexpr int kDeepestTree = 2500;

/// What the names mean where an expression stands.
struct Scope {
  /// The bits of `Reads` that may be used.
  unsigned may_read = 0;
  int axes = 2;
  /// What the user calls the first row and column.
  int64_t first_index = 0;
  /// H, W and n, where they have a value.
  std::optional<int64_t> rows{};
  std::optional<int64_t> cols{};
  std::optional<int64_t> n{};
  bool has_values = false;
  std::string move_names{};
  std::vector<std::string> counters{};
  /// Whether numbers are fractions of any size, so that `/` and 0.25 may be used.
  bool is_exact = false;

  [[nodiscard]] Scope reading(unsigned these) const {
    Scope narrow = *this;
    narrow.may_read = these;
    return narrow;
  }
};

/// An error marks its place. Constants are folded, and those past 64 bits are left as `large` nodes. A list
/// like "H-1, 0" comes back as a `tuple`.
Node parse_list(std::string_view flag, std::string_view text, const Scope& scope);
/// Throws if the node is a list, or holds a number past 64 bits where numbers are not exact.
Node require_plain(Node node);
inline Node parse(std::string_view flag, std::string_view text, const Scope& scope) {
  return require_plain(parse_list(flag, text, scope));
}
/// Of an expression in H, W and n.
Integer parse_constant(std::string_view flag, std::string_view text, const Scope& scope);

/// The condition that the route's last moves do not spell the pattern.
Node parse_avoided(std::string_view flag, std::string_view pattern, const Scope& scope);

struct Definition {
  std::string name;
  Node first;
  Node next;
};
/// The name that "x = FIRST then NEXT" defines. Throws if it is not free.
std::string name_defined_by(std::string_view flag, std::string_view text, const Scope& scope);
/// The scope holds all the counters, this one too.
Definition parse_definition(std::string_view flag, std::string_view text, const Scope& scope);

/// Whether one of these letters stands in the text as a name of its own.
bool mentions(std::string_view text, std::string_view letters);
/// Splits at each separator that stands outside brackets.
std::vector<std::string_view> split_outside_brackets(std::string_view text, std::string_view separators);

}  // namespace wc::expr
