// A rule with a memory, as a finite automaton that reads a route: a first state, a next state, a final test.
//
//   start on a cell  ->  move  ->  stand on a cell  ->  move  ->  ...  ->  accepts?
//
// The first state is 0. Standing on a cell that is open and not marked changes nothing. No engine knows
// one automaton from another: they all run on the product that src/system makes of them.
#pragma once

#include <span>
#include <string_view>

#include "model/geometry.hpp"

namespace wc {

class Automaton {
 public:
  /// In place of a next state: the route breaks the rule.
  static constexpr int64_t kRejected = -1;

  virtual ~Automaton() = default;

  /// The option that asks for the rule, for messages.
  [[nodiscard]] virtual std::string_view flag() const = 0;
  /// The states are the numbers below this.
  [[nodiscard]] virtual int64_t states() const = 0;

  /// After the move with this place in the move set. A ray is one move, however far it goes.
  [[nodiscard]] virtual int64_t after_move(int64_t state, size_t /*move*/) const { return state; }
  /// False if `after_move` changes nothing.
  [[nodiscard]] virtual bool reads_moves() const { return false; }
  /// After standing on a closed cell. It is never a lower state, so that kernels can work in place.
  [[nodiscard]] virtual int64_t after_closed(int64_t state) const { return state; }
  /// A few cells with a meaning of their own, sorted; and the state after standing on one of them.
  /// A rule that has marks treats closed cells like open ones.
  [[nodiscard]] virtual std::span<const Cell> marks() const { return {}; }
  [[nodiscard]] virtual int64_t after_mark(int64_t state, size_t /*mark*/) const { return state; }

  /// Whether a route may end in this state.
  [[nodiscard]] virtual bool accepts(int64_t /*state*/) const { return true; }
  /// A hint for searches: a bit for each mark that the route has yet to visit.
  [[nodiscard]] virtual uint64_t marks_owed(int64_t /*state*/) const { return 0; }

  /// `after_mark` if the cell is one of the marks, and else the same state.
  [[nodiscard]] int64_t after_cell(int64_t state, Cell cell) const {
    const std::span<const Cell> cells = marks();
    const auto mark = std::ranges::lower_bound(cells, cell);
    return mark != cells.end() && *mark == cell ? after_mark(state, mark - cells.begin()) : state;
  }
};

}  // namespace wc
