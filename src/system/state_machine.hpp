// A system as one state machine that is run lazily, a state at a time. It reads the rules' automata
// themselves and not their table, so it serves a product of any size, and can check the table.
// Repeats and objectives are not local to a state, and are left to callers.
#pragma once

#include <array>
#include <functional>

#include "base/context.hpp"
#include "system/system.hpp"

namespace wc {

/// A field that no rule needs stays 0, so that states merge.
struct State {
  Cell cell{};
  int64_t steps = 0;
  /// The wide counter.
  int64_t sum = 0;
  /// 1 + the place in the move set of the ray that is passing over the cell; 0 when standing on it.
  int64_t flight = 0;
  std::array<int64_t, kMostAutomata> automata{};
  /// Of the cell rule. Until the move lands, it also needs to know which move it is, and if it asks, how many
  /// cells a ray has flown over.
  int64_t memory = 0;
  int64_t move = 0;
  int64_t flown = 0;
};

/// The labels of a move's weight and of its gain.
struct MoveLabels {
  expr::Label weight = 1;
  expr::Label gain = 0;
};

class StateMachine {
 public:
  /// The system must outlive the machine.
  explicit StateMachine(const System& system);

  [[nodiscard]] const System& system() const { return system_; }
  /// No state lies outside it.
  [[nodiscard]] const Box& reach() const { return system_.reach; }
  /// The least and the greatest value of each field.
  [[nodiscard]] State lowest() const;
  [[nodiscard]] State highest() const;
  /// False when a state is just a cell.
  [[nodiscard]] bool has_counters() const {
    return system_.lengths || system_.counter || !system_.automata.empty() || system_.cell_rule;
  }

  /// Drops the states whose sum is outside their cell's span. The cells are those of the reach.
  void limit_sums(std::vector<Span> bounds, Lease lease) {
    sums_by_cell_ = std::move(bounds);
    lease_ = std::move(lease);
  }

  /// The state of the empty route at a cell.
  [[nodiscard]] std::optional<State> first(Cell cell) const;
  /// Calls visit(state) for the first state of each start, row by row. In an atlas of departures every
  /// cell is a start.
  void for_each_start(Context& context, const std::function<void(const State&)>& visit) const;

  /// Over the first cell that the move comes to, not yet landed. Nothing if the rules forbid the move.
  [[nodiscard]] std::optional<State> take_off(State state, size_t move) const;
  /// Over a ray's next cell.
  [[nodiscard]] std::optional<State> fly_on(State state) const;
  /// Standing on the cell, and paying for it.
  [[nodiscard]] std::optional<State> land(State state) const;

  /// Calls visit(next, move) for each whole move from a standing state, in the order of routes.
  template <class Visit>
  void for_each_move(const State& state, Visit visit) const {
    for (size_t move = 0; move < system_.moves.size(); ++move) {
      for (auto over = take_off(state, move); over; over = fly_on(*over)) {
        if (const auto next = land(*over)) visit(*next, move);
      }
    }
  }

  // These are for a system with measures. They throw if a formula cannot be evaluated.

  /// What `choices` is after a move from the state; or 0, if nothing reads it. `is_visited` may be empty.
  [[nodiscard]] int64_t choices(const State& state, const std::function<bool(Cell)>& is_visited = {}) const;
  /// Of a whole move. One of weight 0 is not made.
  [[nodiscard]] MoveLabels labels(const State& from, const State& to, size_t move, int64_t choices) const;
  [[nodiscard]] expr::Label start_gain(Cell start) const;
  [[nodiscard]] expr::Label end_value(const State& state) const;

  /// Like `for_each_move`, with visit(next, move, labels), and without the moves of weight 0.
  template <class Visit>
  void for_each_weighed_move(const State& state, Visit visit) const {
    std::optional<int64_t> open;
    for_each_move(state, [&](const State& next, size_t move) {
      if (!open) open = choices(state);
      if (const MoveLabels own = labels(state, next, move, *open); own.weight != 0) visit(next, move, own);
    });
  }

  /// Which number of the answer a route that stops here adds to: a cell's index for arrivals, n for a
  /// series, else 0. Nothing if the route does not qualify.
  [[nodiscard]] std::optional<int64_t> slot(const State& state) const;

 private:
  [[nodiscard]] bool is_accepted(const State& state) const;
  /// The cell may lie outside the window.
  [[nodiscard]] bool is_open(Cell cell) const {
    return board_.is_open(cell) && !std::ranges::binary_search(system_.closed_outside, cell);
  }
  /// For one step of the move, onto this cell.
  [[nodiscard]] bool meets_wall(const Move& move, Cell to) const {
    return has_walls_ && board_.box.contains(to) && board_.walls.stop(to - move.step, move.written(), to);
  }
  [[nodiscard]] bool passes_guards(Cell from, const Move& move) const;
  [[nodiscard]] bool pay(State& state) const;
  [[nodiscard]] bool stand(State& state) const;

  const System& system_;
  const Board& board_;
  const CellRule* rule_;
  bool counts_cells_flown_;
  bool has_walls_ = !board_.walls.empty();
  /// With negative costs a sum may pass its limit and come back.
  Span sums_{0, 0};
  std::vector<Span> sums_by_cell_;
  Lease lease_;
};

}  // namespace wc
