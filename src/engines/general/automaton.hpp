// The rules as an automaton: a state is a cell plus a few counters. A new rule is a new counter here.
// `simple` and the rules that keep only the best routes are not local to a state, and are left to callers.
#pragma once

#include <optional>
#include <vector>

#include "model/question.hpp"

namespace wc::general {

/// A counter that no rule needs stays 0, so that states merge.
struct State {
  Cell cell{};
  int64_t steps = 0;
  int64_t cost = 0;
  int64_t remainder = 0;
  int64_t breaks = 0;
  int64_t turns = 0;
  /// 0 before the first move.
  int64_t direction = 0;
  /// A bit for each `via` cell that has been visited.
  int64_t visited = 0;
  /// 1 + the place in the move set of the ray that is passing over the cell; 0 when standing on it.
  int64_t flight = 0;
};

class Automaton {
 public:
  /// The question must outlive the automaton.
  explicit Automaton(const Question& question);

  [[nodiscard]] const Question& question() const { return question_; }
  /// No state lies outside it.
  [[nodiscard]] const Box& reach() const { return reach_; }
  /// The least and the greatest value of each field.
  [[nodiscard]] State lowest() const;
  [[nodiscard]] State highest() const;
  /// False when a state is just a cell.
  [[nodiscard]] bool has_counters() const;
  /// Drops the states whose running cost is outside their cell's span. The cells are those of the reach.
  void limit_costs(std::vector<Span> bounds, Lease lease) {
    cost_bounds_ = std::move(bounds);
    lease_ = std::move(lease);
  }

  /// The state of the empty route at a cell.
  [[nodiscard]] std::optional<State> first(Cell cell) const { return land({.cell = cell}); }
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
    for (size_t move = 0; move < question_.moves.size(); ++move) {
      for (auto over = take_off(state, move); over; over = fly_on(*over)) {
        if (const auto next = land(*over)) visit(*next, move);
      }
    }
  }

  /// Which number of the answer a route that stops here adds to: a cell's index for arrivals, n for a
  /// series, else 0. Nothing if the route does not qualify.
  [[nodiscard]] std::optional<int64_t> slot(const State& state) const;

 private:
  [[nodiscard]] bool satisfied(const State& state) const;
  [[nodiscard]] bool pay(State& state) const;

  const Question& question_;
  const Board& board_;
  const Rules& rules_;
  Box reach_;
  std::vector<int64_t> directions_;
  /// The running cost's range. With negative costs a route may pass its limit and come back.
  Span cost_range_{0, 0};
  std::vector<Span> cost_bounds_;
  Lease lease_;
};

/// Which term of a series along a line the cell is the end of, if any.
std::optional<int64_t> term_along(const Question& question, Cell cell);

}  // namespace wc::general
