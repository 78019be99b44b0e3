#include "system/state_machine.hpp"

namespace wc {

StateMachine::StateMachine(const System& system)
    : system_(system),
      board_(system.board),
      rule_(system.cell_rule.get()),
      counts_cells_flown_(rule_ != nullptr && rule_->reads_length() && system.has(kRays)) {
  if (!system.counter) return;
  sums_ = system.counter->is_cyclic()    ? Span{0, system.counter->modulus - 1}
          : board_.costs->range().lo < 0 ? Span{INT64_MIN, INT64_MAX}
                                         : Span{0, system.counter->accepted.hi};
}

State StateMachine::lowest() const { return {.cell = reach().lo, .sum = std::min(sums_.lo, sums_.hi)}; }

State StateMachine::highest() const {
  State state{.cell = reach().hi,
              .steps = system_.most_steps().value_or(0),
              .sum = sums_.hi,
              .flight = system_.has(kRays) ? std::ssize(system_.moves.list) : 0};
  for (size_t i = 0; i < system_.automata.size(); ++i) state.automata[i] = system_.automata[i]->states() - 1;
  if (rule_ != nullptr) state.memory = rule_->states().value_or(UINT32_MAX) - 1;
  if (counts_cells_flown_) state.flown = std::max({reach().rows(), reach().cols(), reach().depth()});
  return state;
}

void StateMachine::for_each_start(Context& context, const std::function<void(const State&)>& visit) const {
  Pulse pulse(context);
  const auto start_at = [&](Cell cell) {
    pulse();
    if (const auto state = first(cell)) visit(*state);
  };
  if (system_.task == Task::departures || system_.start.any) return for_each_cell(reach(), start_at);
  std::ranges::for_each(system_.start.cells, start_at);
}

std::optional<State> StateMachine::take_off(State state, size_t move) const {
  if (system_.ends_absorb && system_.end.contains(state.cell, board_.box)) return {};
  if (system_.lengths && ++state.steps > system_.lengths->hi) return {};
  for (size_t i = 0; i < system_.automata.size(); ++i) {
    state.automata[i] = system_.automata[i]->after_move(state.automata[i], move);
    if (state.automata[i] == Automaton::kRejected) return {};
  }
  const Move& taken = system_.moves[move];
  if (taken.guarded && !passes_guards(state.cell, taken)) return {};
  state.cell = state.cell + taken.step;
  state.move = static_cast<int64_t>(move);
  state.flight = taken.ray ? static_cast<int64_t>(move) + 1 : 0;
  return reach().contains(state.cell) && !meets_wall(taken, state.cell) ? std::optional(state) : std::nullopt;
}

bool StateMachine::passes_guards(Cell from, const Move& move) const {
  return is_open(from + Cell{move.step.row, 0}) && is_open(from + Cell{0, move.step.col});
}

std::optional<State> StateMachine::fly_on(State state) const {
  if (state.flight == 0 || !board_.is_open(state.cell)) return {};
  state.cell = state.cell + system_.moves[state.flight - 1].step;
  state.flown += counts_cells_flown_ ? 1 : 0;
  return reach().contains(state.cell) && !meets_wall(system_.moves[state.flight - 1], state.cell)
             ? std::optional(state)
             : std::nullopt;
}

std::optional<State> StateMachine::first(Cell cell) const {
  State state{.cell = cell};
  if (!stand(state)) return {};
  if (rule_ != nullptr) state.memory = rule_->first(cell);
  return state;
}

// The cell rule comes last, so that it reports a fault only where the other rules let a route come.
std::optional<State> StateMachine::land(State state) const {
  const auto move = static_cast<size_t>(state.flight != 0 ? state.flight - 1 : state.move);
  const int64_t length = state.flown + 1;
  state.flight = state.move = state.flown = 0;
  if (!stand(state)) return {};
  if (rule_ == nullptr) return state;
  state.memory = rule_->after(state.memory, move, state.cell - length * system_.moves[move].step, state.cell);
  return state.memory == CellRule::kRejected ? std::nullopt : std::optional(state);
}

bool StateMachine::stand(State& state) const {
  if (!reach().contains(state.cell)) return false;
  const bool closed = !board_.is_open(state.cell);
  if (closed && !(system_.closed_passable && board_.on_board(state.cell))) return false;
  for (size_t i = 0; i < system_.automata.size(); ++i) {
    int64_t& own = state.automata[i];
    if (closed) own = system_.automata[i]->after_closed(own);
    if (own != Automaton::kRejected) own = system_.automata[i]->after_cell(own, state.cell);
    if (own == Automaton::kRejected) return false;
  }
  return !system_.counter || pay(state);
}

bool StateMachine::pay(State& state) const {
  const int64_t cost = board_.cost(state.cell);
  if (const Counter& counter = *system_.counter; counter.is_cyclic()) {
    state.sum = counter.after(state.sum, cost);
    return true;
  }
  if (!__builtin_add_overflow(state.sum, cost, &state.sum))
    return (sums_by_cell_.empty() ? sums_ : sums_by_cell_[reach().index(state.cell)]).contains(state.sum);
  if (sums_.lo == 0) return false;
  bad_input("the cost of a route overflows 64 bits at {}; scale the costs down", board_.name(state.cell));
}

bool StateMachine::is_accepted(const State& state) const {
  for (size_t i = 0; i < system_.automata.size(); ++i) {
    if (!system_.automata[i]->accepts(state.automata[i])) return false;
  }
  return state.flight == 0 && (!system_.lengths || system_.lengths->contains(state.steps)) &&
         (!system_.counter || system_.counter->accepts(state.sum));
}

std::optional<int64_t> StateMachine::slot(const State& state) const {
  if (!is_accepted(state)) return {};
  std::optional<int64_t> slot;
  if (system_.task == Task::arrivals) {
    slot = system_.window.index(state.cell);
  } else if (system_.task == Task::series_along) {
    slot = system_.term_at(state.cell);
  } else if (system_.end.contains(state.cell, board_.box)) {
    slot = system_.task == Task::series_by_steps ? state.steps : 0;
  }
  return slot && (rule_ == nullptr || rule_->accepts(state.memory, state.cell)) ? slot : std::nullopt;
}

}  // namespace wc
