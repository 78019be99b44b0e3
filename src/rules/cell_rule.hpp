// A rule whose next state depends on the cells of a move too, and not only on which move it is. It may have
// too many states to list, so it numbers them as routes reach them.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/expr/value.hpp"
#include "rules/letters.hpp"

namespace wc {

/// The same rule with every state and every letter listed.
struct CellTable {
  /// For some of the states, or of the cells where routes begin or end.
  struct Gate {
    /// Null if all cells are alike. They then have the letter 0.
    std::shared_ptr<const Letters> letters{};
    /// For each letter, sorted.
    std::vector<std::vector<int>> states{};

    [[nodiscard]] const std::vector<int>& at(Cell cell) const {
      return states[letters && letters->box.contains(cell) ? letters->bytes[letters->box.index(cell)] : 0];
    }
  };
  /// On these letters, a move leads to this state.
  struct Branch {
    int to = 0;
    /// Unset if that is so on every cell.
    std::optional<ByteSet> letters{};
    /// Its place among the notes.
    int note = 0;
  };
  struct Reading {
    /// Null if the move reads no cell.
    std::shared_ptr<const Letters> letters{};
    Cell shift{};
    /// Moves of one kind have the same branches.
    size_t kind = 0;
  };

  int states = 0;
  /// One state for each letter, which is state 0 if there are no letters. And the states that may end a
  /// route.
  Gate first;
  Gate last;
  /// For each move.
  std::vector<Reading> readings;
  /// At kind * states + state.
  std::vector<std::vector<Branch>> all_branches;
  /// For each state; empty if no move has a cost.
  std::vector<int64_t> tolls;
  /// See `CellRule::notes_after`.
  std::vector<std::vector<expr::Value>> notes;

  [[nodiscard]] std::span<const Branch> branches(int64_t state, size_t move) const {
    return all_branches[readings[move].kind * states + state];
  }
};

class CellRule {
 public:
  /// In place of a next state: the route breaks the rule.
  static constexpr int64_t kRejected = -1;

  virtual ~CellRule() = default;

  /// The options that ask for the rule, for messages.
  [[nodiscard]] virtual std::string_view flag() const = 0;
  /// Null unless it could be made.
  [[nodiscard]] virtual const CellTable* table() const { return nullptr; }
  /// Nothing if they are not known. They are then numbers of 32 bits.
  [[nodiscard]] virtual std::optional<int64_t> states() const = 0;

  // These three throw if an expression cannot be evaluated there.
  [[nodiscard]] virtual int64_t first(Cell start) const = 0;
  /// A ray is one move. `from` need be right only if the rule `reads_length`.
  [[nodiscard]] virtual int64_t after(int64_t state, size_t move, Cell from, Cell to) const = 0;
  [[nodiscard]] virtual bool accepts(int64_t state, Cell end) const = 0;

  /// What a weight or a gain reads of the route's memory after a move that is allowed, and what the end value
  /// does. Each lasts until the next call.
  [[nodiscard]] virtual const expr::Value* notes_after(int64_t state, size_t move, Cell from,
                                                       Cell to) const = 0;
  [[nodiscard]] virtual const expr::Value* notes_at_end(int64_t /*state*/, Cell /*end*/) const {
    return nullptr;
  }

  /// Whether it reads where a ray came from.
  [[nodiscard]] virtual bool reads_length() const { return false; }
  [[nodiscard]] virtual bool has_tolls() const = 0;
  /// What the move into this state adds to the route's cost.
  [[nodiscard]] virtual int64_t toll(int64_t state) const = 0;

  /// Of the counters that may have no bound, the one that has gone furthest so far; else empty.
  [[nodiscard]] virtual std::string growing_counter() const { return {}; }
  /// What its states take so far.
  [[nodiscard]] virtual double bytes() const { return 0; }
};

}  // namespace wc
