// A deterministic finite automaton as a table.
#pragma once

#include <vector>

#include "base/errors.hpp"

namespace wc::expr {

struct Dfa {
  /// In place of a next state: the input is rejected.
  static constexpr int32_t kDead = -1;

  int32_t letters = 0;
  /// At state * letters + letter.
  std::vector<int32_t> next{};
  /// What can be seen of each state. 0 means that it accepts nothing.
  std::vector<int32_t> outputs{};

  [[nodiscard]] int32_t states() const { return static_cast<int32_t>(outputs.size()); }
  [[nodiscard]] int32_t after(int64_t state, int64_t letter) const { return next[state * letters + letter]; }
  friend bool operator==(const Dfa&, const Dfa&) = default;
};

/// Cuts the transitions into states that can never reach an output.
void cut_dead_ends(Dfa& dfa);

/// Merges the states that no input tells apart, and drops those that `entries` do not lead to. The rest keep
/// their order. Returns the new number of each old state, or kDead.
std::vector<int32_t> minimise(Dfa& dfa, const std::vector<int32_t>& entries);

}  // namespace wc::expr
