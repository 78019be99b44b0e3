#include "engines/general/automaton.hpp"

#include <algorithm>

#include "engines/general/survey.hpp"
#include "model/reach.hpp"

namespace wc::general {
namespace {

Span running_cost_range(const Question& question) {
  const Rules& rules = question.rules;
  if (!rules.budget && !rules.total) return {0, 0};
  return cost_extremes(*question.board.costs).lo < 0 ? Span{INT64_MIN, INT64_MAX}
                                                     : Span{0, cost_limit(rules)};
}

}  // namespace

Automaton::Automaton(const Question& question)
    : question_(question),
      board_(question.board),
      rules_(question.rules),
      reach_(reach_of(question)),
      cost_range_(running_cost_range(question)) {
  if (!rules_.max_turns) return;
  for (const Move& move : question.moves) {
    const auto first_alike = std::ranges::find_if(question.moves, [&](const Move& other) {
      return direction_of(other.step) == direction_of(move.step);
    });
    directions_.push_back(move.step == Cell{} ? 0 : 1 + (first_alike - question.moves.begin()));
  }
}

State Automaton::lowest() const {
  return {.cell = reach_.lo, .cost = std::min(cost_range_.lo, cost_range_.hi)};
}

State Automaton::highest() const {
  const auto moves = static_cast<int64_t>(question_.moves.size());
  return {.cell = reach_.hi,
          .steps = rules_.steps.value_or(0),
          .cost = cost_range_.hi,
          .remainder = rules_.total_mod.value_or(1) - 1,
          .breaks = rules_.breaks,
          .turns = rules_.max_turns.value_or(0),
          .direction = rules_.max_turns ? moves : 0,
          .visited = (int64_t{1} << rules_.via.size()) - 1,
          .flight = question_.moves.has_rays() ? moves : 0};
}

bool Automaton::has_counters() const {
  return (rules_.in_force() & (kSteps | kBudget | kTotal | kTotalMod | kBreaks | kMaxTurns | kVia)) != 0;
}

void Automaton::for_each_start(Context& context, const std::function<void(const State&)>& visit) const {
  Pulse pulse(context);
  const auto start_at = [&](Cell cell) {
    pulse();
    if (const auto state = first(cell)) visit(*state);
  };
  if (question_.task == Task::departures || question_.start.any) return for_each_cell(reach_, start_at);
  std::ranges::for_each(question_.start.cells, start_at);
}

std::optional<State> Automaton::take_off(State state, size_t move) const {
  if (rules_.stop_at_end && question_.end.contains(state.cell, board_.box)) return {};
  if (rules_.steps && ++state.steps > *rules_.steps) return {};
  if (rules_.max_turns && directions_[move] != 0) {
    const bool turns = state.direction != 0 && state.direction != directions_[move];
    if (turns && ++state.turns > *rules_.max_turns) return {};
    state.direction = directions_[move];
  }
  const Move& taken = question_.moves[move];
  if (taken.guarded && !(board_.is_open(state.cell + Cell{taken.step.row, 0}) &&
                         board_.is_open(state.cell + Cell{0, taken.step.col}))) {
    return {};
  }
  state.cell = state.cell + taken.step;
  state.flight = taken.ray ? static_cast<int64_t>(move) + 1 : 0;
  return reach_.contains(state.cell) ? std::optional(state) : std::nullopt;
}

std::optional<State> Automaton::fly_on(State state) const {
  if (state.flight == 0 || !board_.is_open(state.cell)) return {};
  state.cell = state.cell + question_.moves[state.flight - 1].step;
  return reach_.contains(state.cell) ? std::optional(state) : std::nullopt;
}

std::optional<State> Automaton::land(State state) const {
  state.flight = 0;
  if (!reach_.contains(state.cell)) return {};
  if (!board_.is_open(state.cell) && (++state.breaks > rules_.breaks || !board_.on_board(state.cell)))
    return {};
  if (board_.costs && !pay(state)) return {};
  const auto via = std::ranges::lower_bound(rules_.via, state.cell);
  if (via != rules_.via.end() && *via == state.cell)
    state.visited |= int64_t{1} << (via - rules_.via.begin());
  return state;
}

bool Automaton::pay(State& state) const {
  const int64_t cost = board_.cost(state.cell);
  if (const auto modulus = rules_.total_mod)
    state.remainder = (state.remainder + cost % *modulus + *modulus) % *modulus;
  if (!rules_.budget && !rules_.total) return true;
  if (!__builtin_add_overflow(state.cost, cost, &state.cost)) {
    return (cost_bounds_.empty() ? cost_range_ : cost_bounds_[reach_.index(state.cell)]).contains(state.cost);
  }
  if (cost_range_.lo == 0) return false;
  bad_input("the cost of a route overflows 64 bits at {}; scale the costs down", board_.name(state.cell));
}

bool Automaton::satisfied(const State& state) const {
  const bool steps_free = !rules_.steps || rules_.at_most || question_.task == Task::series_by_steps;
  return state.flight == 0 && (steps_free || state.steps == *rules_.steps) &&
         (!rules_.budget || state.cost <= *rules_.budget) && (!rules_.total || state.cost == *rules_.total) &&
         state.remainder == rules_.remainder && state.visited == (int64_t{1} << rules_.via.size()) - 1;
}

std::optional<int64_t> term_along(const Question& question, Cell cell) {
  const Cell offset = cell - question.start.cells[0];
  const int axis = question.along.row != 0 ? 0 : question.along.col != 0 ? 1 : 2;
  const int64_t n = coordinate(offset, axis) / coordinate(question.along, axis);
  return n >= 0 && n < question.terms && n * question.along == offset ? std::optional(n) : std::nullopt;
}

std::optional<int64_t> Automaton::slot(const State& state) const {
  if (!satisfied(state)) return {};
  if (question_.task == Task::arrivals) return question_.window.index(state.cell);
  if (question_.task == Task::series_along) return term_along(question_, state.cell);
  if (!question_.end.contains(state.cell, board_.box)) return {};
  return question_.task == Task::series_by_steps ? state.steps : 0;
}

}  // namespace wc::general
