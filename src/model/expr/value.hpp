// What an expression evaluates to: a number, a symbol, or a fault, in one word.
//
//   INT64_MIN | faults | symbols, by code point | numbers from kLeastNumber on ... INT64_MAX
//
// A fault is a value and not an exception, so a whole row of cells can be evaluated without branching, and a
// fault is reported only if a route turns out to meet it.
#pragma once

#include <string>

#include "base/errors.hpp"

namespace wc::expr {

using Value = int64_t;

inline constexpr Value kOverflow = INT64_MIN;
inline constexpr Value kDivisionByZero = INT64_MIN + 1;
inline constexpr Value kOffTheBoard = INT64_MIN + 2;
inline constexpr Value kNotANumber = INT64_MIN + 3;
inline constexpr Value kNegativeExponent = INT64_MIN + 4;
inline constexpr Value kNegativeRoot = INT64_MIN + 5;
inline constexpr Value kFraction = INT64_MIN + 6;

/// The symbol "".
inline constexpr Value kNoSymbol = INT64_MIN + 16;
inline constexpr Value kLeastNumber = INT64_MIN + (1 << 22);

constexpr bool is_number(Value value) { return value >= kLeastNumber; }
constexpr bool is_fault(Value value) { return value < kNoSymbol; }
constexpr Value symbol(char32_t point) { return kNoSymbol + point; }

/// 42, "x", or what went wrong.
std::string spell(Value value);

}  // namespace wc::expr
