// Integers as people type them: 1e9+7, 2^61-1, 1_000_000.
#pragma once

#include <string_view>
#include <vector>

#include "model/expr/parser.hpp"
#include "model/geometry.hpp"

namespace wc {

/// `what` opens the message of an error, like "--mod". Commas may group digits in threes.
Integer parse_integer(std::string_view text, std::string_view what);
int64_t parse_int64(std::string_view text, std::string_view what, Span allowed = {-kFar, kFar});

/// The same, or an expression in the scope's H, W and n.
int64_t parse_int64(std::string_view text, std::string_view what, Span allowed, const expr::Scope& scope);

/// Two or three integers, like "3,4" or "8x8".
struct Tuple {
  Cell cell;
  int axes = 2;
};
Tuple parse_tuple(std::string_view text, char separator, std::string_view what, Span allowed = {-kFar, kFar});

/// The tuples of a list as code spells it: "(1, 0), (0, 1)" and "[[1,0],[0,1]]" both give "1,0" and "0,1".
/// None for any other text.
std::vector<std::string> tuples_in_brackets(std::string_view text);

}  // namespace wc
