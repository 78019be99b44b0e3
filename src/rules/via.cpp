// --via: a route stands on each of some cells.
#include "rules/rule.hpp"

namespace wc {
namespace {

class Via : public Automaton {
 public:
  explicit Via(std::vector<Cell> cells) : cells_(std::move(cells)) {}

  [[nodiscard]] std::string_view flag() const override { return "--via"; }
  [[nodiscard]] std::span<const Cell> marks() const override { return cells_; }
  [[nodiscard]] bool accepts(int64_t state) const override { return state == states() - 1; }

 private:
  std::vector<Cell> cells_;
};

// The state has a bit for each cell that was visited.
class ViaInAnyOrder : public Via {
 public:
  using Via::Via;

  [[nodiscard]] int64_t states() const override { return int64_t{1} << marks().size(); }
  [[nodiscard]] int64_t after_mark(int64_t seen, size_t mark) const override {
    return seen | int64_t{1} << mark;
  }
  [[nodiscard]] uint64_t marks_owed(int64_t seen) const override { return (states() - 1) & ~seen; }
};

// Forward moves can meet the cells only in the order of the heading, so the state is how many were met.
class ViaInOrder : public Via {
 public:
  ViaInOrder(const std::vector<Cell>& cells, Cell heading) : Via(cells) {
    for (const Cell cell : cells) {
      place_.push_back(std::ranges::count_if(cells, [&](Cell other) {
        return std::pair(dot(heading, other), other) < std::pair(dot(heading, cell), cell);
      }));
    }
  }

  [[nodiscard]] int64_t states() const override { return std::ssize(place_) + 1; }
  [[nodiscard]] int64_t after_mark(int64_t met, size_t mark) const override {
    return met == place_[mark] ? met + 1 : kRejected;
  }

 private:
  std::vector<int64_t> place_;
};

void lower_via(const Question& question, Constraints& constraints) {
  const std::vector<Cell>& cells = question.rules.via;
  if (cells.empty()) return;
  constraints.required = cells;
  if (question.heading) {
    constraints.automata.push_back(std::make_shared<ViaInOrder>(cells, *question.heading));
  } else {
    constraints.automata.push_back(std::make_shared<ViaInAnyOrder>(cells));
  }
}

void describe_via(const Question& question, RuleWords& words) {
  if (question.rules.via.empty()) return;
  words.phrases.push_back("via " + question.board.name_cells(question.rules.via, " and "));
  // A simple route's state holds all its cells already.
  if (question.rules.simple) return;
  words.variables.push_back({.letter = "V",
                             .meaning = "the set of via cells visited",
                             .before = "U",
                             .first = "V = {here} on a via cell and else empty",
                             .last = "every via cell in V",
                             .is_summed = true});
  words.notes.emplace_back(
      "U is V on other cells. On a via cell, which must be in V, U is V with or without it.");
}

}  // namespace

extern const Rule kViaRule{lower_via, describe_via};

}  // namespace wc
