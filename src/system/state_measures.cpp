// The part of the state machine that weighs moves and values routes.
#include "system/state_machine.hpp"

namespace wc {
namespace {

// `where` is asked only for an error.
template <class Where>
expr::Label label_from(expr::Formula& formula, const expr::Inputs& inputs, Where where) {
  const expr::Label label = formula.label(inputs);
  if (label == expr::kFaultyLabel) formula.report_fault(inputs, where());
  return label;
}

bool reads_notes(const std::shared_ptr<expr::Formula>& formula) {
  return formula && (formula->node().reads & expr::kMemory) != 0;
}

}  // namespace

int64_t StateMachine::choices(const State& state, const std::function<bool(Cell)>& is_visited) const {
  if (!system_.measures || !system_.measures->reads_choices()) return 0;
  bool has_break = system_.closed_passable;
  for (size_t i = 0; has_break && i < system_.automata.size(); ++i)
    has_break = system_.automata[i]->after_closed(state.automata[i]) != Automaton::kRejected;
  Int128 open = 0;
  for (size_t move = 0; move < system_.moves.size(); ++move) {
    const Move& taken = system_.moves[move];
    if (taken.guarded && !passes_guards(state.cell, taken)) continue;
    for (Cell cell = state.cell + taken.step; !meets_wall(taken, cell); cell = cell + taken.step) {
      const bool is_free = is_open(cell);
      if ((is_free || (has_break && board_.on_board(cell))) && !(is_visited && is_visited(cell)) &&
          (rule_ == nullptr || rule_->after(state.memory, move, state.cell, cell) != CellRule::kRejected))
        open += taken.ways;
      if (!taken.ray || !is_free) break;
    }
  }
  if (open > INT64_MAX) bad_input("choices overflows 64 bits at {}", board_.name(state.cell));
  return static_cast<int64_t>(open);
}

MoveLabels StateMachine::labels(const State& from, const State& to, size_t move, int64_t choices) const {
  MoveLabels found;
  if (!system_.measures) return found;
  const Measures& measures = *system_.measures;
  expr::Inputs inputs{.values = board_.values.get(),
                      .cell = to.cell,
                      .last_cell = from.cell,
                      .offset = to.cell - from.cell - system_.moves[move].wrapped_by,
                      .name = expr::symbol(system_.moves[move].name),
                      .choices = &choices};
  if (reads_notes(measures.weight) || reads_notes(measures.gain))
    inputs.memory = rule_->notes_after(from.memory, move, from.cell, to.cell);
  const auto where = [&] {
    return fmt::format("at {}, coming from {}", board_.name(to.cell), board_.name(from.cell));
  };
  if (measures.weight) found.weight = label_from(*measures.weight, inputs, where);
  if (measures.gain && found.weight != 0) found.gain = label_from(*measures.gain, inputs, where);
  return found;
}

expr::Label StateMachine::start_gain(Cell start) const {
  if (!system_.measures || !system_.measures->start_gain) return 0;
  return label_from(*system_.measures->start_gain, {.values = board_.values.get(), .cell = start},
                    [&] { return "at the start " + board_.name(start); });
}

expr::Label StateMachine::end_value(const State& state) const {
  if (!system_.measures || !system_.measures->end_value) return 0;
  expr::Inputs inputs{.values = board_.values.get(), .cell = state.cell};
  if (reads_notes(system_.measures->end_value)) inputs.memory = rule_->notes_at_end(state.memory, state.cell);
  return label_from(*system_.measures->end_value, inputs,
                    [&] { return "at the end " + board_.name(state.cell); });
}

}  // namespace wc
