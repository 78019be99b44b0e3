// The user's rules as one small program over a route's memory. All that a route must remember (its counters,
// totals, patterns, `t` and its direction) becomes a slot, and each move runs the instructions in order.
#pragma once

#include "model/expr/evaluate.hpp"
#include "model/expr/interval.hpp"
#include "model/question.hpp"

namespace wc::own {

using expr::Node;
using expr::Op;
using expr::Value;

struct Slot {
  /// A `sum` adds its second argument to itself. A `held` value is only read at the route's end, so it may be
  /// a fault.
  enum class Kind { plain, sum, held, direction, pattern };

  Kind kind = Kind::plain;
  /// As the user wrote it.
  std::string name{};
  Node first{};
  /// A pattern's holds the automaton.
  Node next{};
  expr::Interval range{};

  /// False if every move overwrites it before reading it. It is then no part of the state.
  bool is_kept = false;
  /// For a sum: values over the cap are all alike, but for their remainders.
  std::optional<Value> cap{};
  Value modulus = 0;
  /// For a sum that cannot fall: past this, no route is accepted.
  std::optional<Value> ceiling{};
  bool may_grow = false;
};

struct Instruction {
  static constexpr int kTest = -1;
  /// The slot to update, or kTest.
  int slot = kTest;
  Node test{};
};

/// What a move is, apart from where it is made.
struct MoveFacts {
  Cell step;
  /// `dr` and `dc`. It differs from the step only on a wrapped board.
  Cell written;
  Value name = expr::kNoSymbol;
  /// From 1; 0 for the move 0,0.
  Value direction = 0;
};

struct Program {
  std::vector<Slot> slots;
  /// The order in which they get their first values.
  std::vector<int> first_order;
  std::vector<Instruction> on_move;
  std::vector<Node> on_end;
  /// The slot that holds the last move's cost.
  std::optional<int> toll;
  /// The weight and the gain, which read these slots as their memory; and the end value, which reads these.
  std::optional<Node> weight;
  std::optional<Node> gain;
  std::vector<int> notes;
  std::optional<Node> end_value;
  std::vector<Node> end_notes;
  /// Whether a move must be refused only if `--allow` forbids it, and not because no end would accept its
  /// routes.
  bool counts_choices = false;
  std::vector<MoveFacts> moves;
  /// Like "--allow and --let".
  std::string flags;

  /// Calls visit(node) for each expression that a move evaluates.
  template <class Self, class Visit>
  static void for_each_on_move(Self& program, Visit visit) {
    for (auto& instruction : program.on_move)
      visit(instruction.slot == Instruction::kTest ? instruction.test : program.slots[instruction.slot].next);
  }
  /// What those expressions read.
  [[nodiscard]] unsigned reads_on_move() const;
  [[nodiscard]] bool has(Slot::Kind kind) const { return std::ranges::count(slots, kind, &Slot::kind) > 0; }
};

/// The question has rules of the user's own.
Program program_of(const Question& question);

/// What a part of a program did.
struct Outcome {
  bool passes = true;
  /// The expression that could not be evaluated. The memory is then as that expression saw it.
  const Node* fault = nullptr;
};

// Each is given the cells and the probes in `inputs`, and sets the rest. `memory` has a value for each slot.
Outcome begin_route(const Program& program, expr::Inputs& inputs, Value* memory);
Outcome make_move(const Program& program, size_t move, expr::Inputs& inputs, const Value* before,
                  Value* memory);
Outcome end_route(const Program& program, expr::Inputs& inputs, const Value* memory);

}  // namespace wc::own
