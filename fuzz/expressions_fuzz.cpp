#include "checks.hpp"
#include "model/expr/evaluate.hpp"
#include "model/expr/interval.hpp"
#include "model/expr/parser.hpp"
#include "targets.hpp"

namespace wc::fuzz {
namespace {

// The three ways to find a value must agree: for one cell, for a run of cells, and as bounds.
void compare_evaluators(const expr::Node& node) {
  const CellValues values(IntegerTable{2, 3, {0, -7, INT64_MAX, expr::symbol('a'), 1 << 30, 2}});
  const Cell offset{1, 0};
  const expr::Interval bounds = interval_of(node, {values.box(), &values, {offset, offset}});
  expr::Inputs inputs{.values = &values, .cell = offset, .offset = offset, .name = expr::symbol('D')};
  std::array<expr::Value, 3> run{};
  expr::RunEvaluator()(node, inputs, run.size(), run.data());
  for (const expr::Value in_run : run) {
    const expr::Value value = evaluate(node, inputs);
    require(value == in_run, "a run of cells has the values of its cells");
    require(expr::is_fault(value)    ? bounds.may_fail
            : expr::is_number(value) ? bounds.numbers.contains(value)
                                     : bounds.may_be_symbol,
            "a value is within its bounds");
    ++inputs.cell.col;
    ++inputs.last_cell.col;
  }
}

}  // namespace

bool expressions(std::string_view bytes) {
  const expr::Scope scope{.may_read = expr::kCell | expr::kLastCell | expr::kMove | expr::kMemory,
                          .first_index = static_cast<int64_t>(bytes.size() % 2),
                          .rows = 2,
                          .cols = 3,
                          .n = 5,
                          .has_values = true,
                          .move_names = "RD",
                          .counters = {"x", "run"}};
  const auto node = unless_refused([&] { return parse("--allow", bytes, scope); });
  if (node && (node->reads & expr::kMemory) == 0) compare_evaluators(*node);
  expr::Scope fresh = scope;
  fresh.counters.clear();
  return node || unless_refused([&] {
           fresh.counters.push_back(name_defined_by("--let", bytes, fresh));
           return parse_definition("--let", bytes, fresh);
         });
}

}  // namespace wc::fuzz
