#include "rules/own/lazy_rule.hpp"
#include "rules/own/own.hpp"
#include "rules/own/tabulate.hpp"

namespace wc::own {
namespace {

class TabulatedRule : public CellRule {
 public:
  TabulatedRule(CellTable table, std::string flags) : table_(std::move(table)), flags_(std::move(flags)) {}

  [[nodiscard]] std::string_view flag() const override { return flags_; }
  [[nodiscard]] const CellTable* table() const override { return &table_; }
  [[nodiscard]] std::optional<int64_t> states() const override { return table_.states; }
  [[nodiscard]] int64_t first(Cell start) const override { return table_.first.at(start)[0]; }
  [[nodiscard]] int64_t after(int64_t state, size_t move, Cell /*from*/, Cell to) const override {
    const CellTable::Branch* const branch = branch_to(state, move, to);
    return branch != nullptr ? branch->to : kRejected;
  }
  [[nodiscard]] const Value* notes_after(int64_t state, size_t move, Cell /*from*/, Cell to) const override {
    return table_.notes[branch_to(state, move, to)->note].data();
  }
  [[nodiscard]] bool accepts(int64_t state, Cell end) const override {
    return std::ranges::binary_search(table_.last.at(end), state);
  }
  [[nodiscard]] bool has_tolls() const override { return !table_.tolls.empty(); }
  [[nodiscard]] int64_t toll(int64_t state) const override { return table_.tolls[state]; }

 private:
  [[nodiscard]] const CellTable::Branch* branch_to(int64_t state, size_t move, Cell to) const {
    const CellTable::Reading& reading = table_.readings[move];
    for (const CellTable::Branch& branch : table_.branches(state, move)) {
      if (!branch.letters || Mask{reading.letters.get(), reading.shift, *branch.letters}.holds(to))
        return &branch;
    }
    return nullptr;
  }

  CellTable table_;
  std::string flags_;
};

// A table that reads no cell is an automaton like that of any built-in rule.
class MoveAutomaton : public Automaton {
 public:
  MoveAutomaton(CellTable table, std::string flags) : table_(std::move(table)), flags_(std::move(flags)) {
    for (CellTable::Reading& reading : table_.readings) reading.letters.reset();
  }

  [[nodiscard]] std::string_view flag() const override { return flags_; }
  [[nodiscard]] int64_t states() const override { return table_.states; }
  [[nodiscard]] bool reads_moves() const override { return true; }
  [[nodiscard]] int64_t after_move(int64_t state, size_t move) const override {
    const std::span<const CellTable::Branch> branches = table_.branches(state, move);
    return branches.empty() ? kRejected : branches[0].to;
  }
  [[nodiscard]] bool accepts(int64_t state) const override {
    return std::ranges::binary_search(table_.last.states[0], state);
  }

 private:
  CellTable table_;
  std::string flags_;
};

bool reads_cells(const CellTable& table) {
  const auto has_mask = [](const auto& branches) { return !branches.empty() && branches[0].letters; };
  return table.first.letters || table.last.letters || std::ranges::any_of(table.all_branches, has_mask);
}

bool forbids_nothing(const CellTable& table) {
  return table.states == 1 && !table.last.states[0].empty() &&
         std::ranges::none_of(table.all_branches, [](const auto& branches) { return branches.empty(); });
}

}  // namespace

void lower(const Question& question, bool lazily, Constraints& constraints, Context& context) {
  if (!question.rules.own) return;
  Program program = program_of(question);
  if (const OwnRules& rules = *question.rules.own; rules.has_measures()) {
    const auto formula = [](const std::optional<Node>& node) {
      return node ? std::make_shared<expr::Formula>(*node) : nullptr;
    };
    constraints.measures = {formula(program.weight), formula(rules.start_gain), formula(program.gain),
                            formula(program.end_value), formula(rules.key)};
  }
  if (program.slots.empty() && program.on_move.empty() && program.on_end.empty()) return;
  std::optional<CellTable> table =
      lazily || !program.end_notes.empty() ? std::nullopt : tabulate(program, question, context);
  if (!table) {
    constraints.cell_rule = lazy_rule(std::move(program), question.board);
  } else if (reads_cells(*table) || program.toll || !program.notes.empty() ||
             (program.counts_choices && !forbids_nothing(*table))) {
    constraints.cell_rule = std::make_shared<TabulatedRule>(std::move(*table), program.flags);
  } else if (!forbids_nothing(*table)) {
    constraints.automata.push_back(std::make_shared<MoveAutomaton>(std::move(*table), program.flags));
  }
}

}  // namespace wc::own
