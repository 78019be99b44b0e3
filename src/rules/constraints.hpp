// What the rules come down to. Each rule adds its part, and engines see only this.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "model/expr/formula.hpp"
#include "rules/automaton.hpp"
#include "rules/cell_rule.hpp"

namespace wc {

/// The one wide counter: the sum of the costs of the cells that a route stands on.
struct Counter {
  /// A route counts if its sum lies in the span, and leaves this remainder.
  Span accepted{INT64_MIN, INT64_MAX};
  int64_t modulus = 1;
  int64_t remainder = 0;
  /// The options that it comes from, for messages.
  std::string_view flag{};
  /// Whether costs are combined by XOR. The modulus is then a power of two above them all.
  bool is_xor = false;

  /// Whether only the remainder matters, so that the sum can be kept modulo the modulus.
  [[nodiscard]] bool is_cyclic() const { return accepted.hi == INT64_MAX; }
  [[nodiscard]] int64_t reduced(int64_t sum) const { return (sum % modulus + modulus) % modulus; }
  /// For a cyclic counter: the sum once a cost is paid.
  [[nodiscard]] int64_t after(int64_t sum, int64_t cost) const {
    return is_xor ? sum ^ cost : reduced(sum + cost % modulus);
  }
  [[nodiscard]] bool accepts(int64_t sum) const {
    return accepted.contains(sum) && (modulus == 1 || reduced(sum) == remainder);
  }
};

/// Only the best routes count: the shortest, or those whose cost times `sign` is least.
struct Objective {
  enum class Measure { length, cost };
  Measure measure = Measure::length;
  int64_t sign = 1;
  /// If even the best is over this, no route counts.
  std::optional<int64_t> limit{};

  [[nodiscard]] bool is_length() const { return measure == Measure::length; }
};

/// What a route weighs, and its statistic: the sum of the gains and the end value. Each may be null. They
/// read the route's memory as the cell rule's notes.
struct Measures {
  std::shared_ptr<expr::Formula> weight{};
  std::shared_ptr<expr::Formula> start_gain{};
  std::shared_ptr<expr::Formula> gain{};
  std::shared_ptr<expr::Formula> end_value{};
  /// Under `--by`, in place of the end value: a function of the sum of the gains.
  std::shared_ptr<expr::Formula> key{};

  [[nodiscard]] expr::Label key_of(int64_t sum) const {
    const expr::Label label = key->label({.choices = &sum});
    if (label == expr::kFaultyLabel)
      key->report_fault({.choices = &sum}, fmt::format("for a route whose sum is {}", sum));
    return label;
  }
  /// Of a label of the key, or else of the end value.
  [[nodiscard]] int64_t bin_of(expr::Label label) const {
    const expr::Formula& formula = key ? *key : *end_value;
    if (formula[label].get_den() != 1 || !formula[label].get_num().fits_slong_p())
      formula.node().reject(fmt::format("this comes to {}, but must be an integer of 64 bits",
                                        in_quotes(formula[label].get_str())));
    return formula[label].get_num().get_si();
  }

  [[nodiscard]] bool reads_choices() const { return weight && (weight->node().reads & expr::kChoices) != 0; }
  [[nodiscard]] double bytes() const {
    double all = 0;
    for (const auto* formula : {&weight, &start_gain, &gain, &end_value, &key})
      all += *formula ? (*formula)->bytes() : 0;
    return all;
  }
};

/// States of the lazy product have room for this many.
inline constexpr size_t kMostAutomata = 4;

struct Constraints {
  /// How many moves a route may have: one number, or all from 0 on.
  std::optional<Span> lengths{};
  std::optional<Counter> counter{};
  std::optional<Objective> objective{};
  /// No move leaves an end, even when it is the start.
  bool ends_absorb = false;
  /// A route may stand on a closed cell, if the automata let it. A ray never crosses one.
  bool closed_passable = false;
  /// No cell twice; and every open cell.
  bool no_repeats = false;
  bool covers_board = false;
  /// The routes come back to their first cell, and are one if they link the same pairs of cells.
  bool counts_cycles = false;
  /// Sorted. One of the automata checks that a route visits them all, but some engines have a quicker way.
  std::vector<Cell> required{};
  std::vector<std::shared_ptr<const Automaton>> automata{};
  /// Null unless the user's rules read the cells.
  std::shared_ptr<const CellRule> cell_rule{};
  std::optional<Measures> measures{};

  [[nodiscard]] std::optional<int64_t> most_steps() const {
    return lengths ? std::optional(lengths->hi) : std::nullopt;
  }
  /// Whether routes shorter than the most count too.
  [[nodiscard]] bool allows_fewer_steps() const { return lengths && lengths->lo < lengths->hi; }
};

}  // namespace wc
