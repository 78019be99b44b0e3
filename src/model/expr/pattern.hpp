// A pattern of moves, like "RD+R" or "^U[^U]{2}", as an automaton that tells whether a route's last moves
// spell it.
#pragma once

#include <functional>
#include <string>

#include "model/expr/dfa.hpp"

namespace wc::expr {

/// With its repeats written out; and the states of its automaton.
inline constexpr int kLongestPattern = 20'000;
inline constexpr int kMostPatternStates = 1 << 16;

struct Pattern {
  /// The automaton's letters. One more, the last, stands for every other move.
  std::string names;
  /// It starts in state 0, and its output is 1 on a match.
  Dfa dfa;

  /// A move with no name has the name 0.
  [[nodiscard]] int32_t after(int64_t state, char name) const {
    return dfa.after(state, static_cast<int64_t>(std::min(names.find(name), names.size())));
  }
  friend bool operator==(const Pattern&, const Pattern&) = default;
};

/// Makes the message for a fault at a byte of the pattern.
using Complaint = std::function<std::string(size_t at, std::string_view cause)>;

/// `names` are those that the moves have.
Pattern parse_pattern(std::string_view text, std::string_view names, const Complaint& complaint);

}  // namespace wc::expr
