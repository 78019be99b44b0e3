// Evaluates an expression: for one move of one route, or for a run of cells at once.
#pragma once

#include "model/expr/syntax.hpp"
#include "model/values.hpp"

namespace wc::expr {

/// What the names stand for. A part that the expression does not read may be left out.
struct Inputs {
  const CellValues* values = nullptr;
  Cell cell{};
  Cell last_cell{};
  Cell offset{};
  Value name = kNoSymbol;
  const Value* memory = nullptr;
  const Value* last_memory = nullptr;
  const Value* probes = nullptr;
  /// For a run of cells, one for each.
  const Value* choices = nullptr;
  /// `v` and `prev.v`, if there are no `values`.
  std::array<Value, 2> given{};
};

Value evaluate(const Node& node, const Inputs& inputs);
/// For a node that reads no cell but through `v` and `prev.v`, which get these values.
Value evaluate_on_values(const Node& node, Value value, Value last_value, Inputs inputs = {});

/// Throws the error for a node that gives a fault, or a symbol where a number is needed. It marks the part
/// that went wrong, and `where` ends its first line, like "at 3,4".
[[noreturn]] void report_fault(const Node& node, const Inputs& inputs, std::string_view where);

/// Each operator runs over a block of cells in a loop of its own, so the tree is walked once for a block and
/// not once for a cell. The expression reads no memory.
class RunEvaluator {
 public:
  static constexpr int64_t kBlock = 512;

  /// From one result to the next the column grows by 1: of both cells, or with `varies_offset`, of the move.
  explicit RunEvaluator(bool varies_offset = false) : varies_offset_(varies_offset) {}

  /// `count` is at most kBlock.
  void operator()(const Node& node, const Inputs& first, int64_t count, Value* out) {
    inputs_ = first;
    count_ = count;
    run(node, out, 0);
  }

 private:
  void run(const Node& node, Value* out, size_t level);
  void run_leaf(const Node& node, Value* out) const;
  void run_logic(const Node& node, Value* out, size_t level);
  Value* spare(size_t level);

  bool varies_offset_;
  Inputs inputs_;
  int64_t count_ = 0;
  std::vector<std::vector<Value>> spare_;
};

}  // namespace wc::expr
