#include "model/expr/evaluate.hpp"

#include <algorithm>

#include "model/expr/operations.hpp"

namespace wc::expr {
namespace {

Value value_at(const Node& node, const CellValues& values, Value row, Value col) {
  if (!is_number(row) || !is_number(col)) return misused(is_number(row) ? col : row);
  const Cell cell{row - node.number, col - node.number};
  return values.box().contains(cell) ? values.at(cell) : kOffTheBoard;
}

// `item(k)` gives the value of argument k.
template <class Item>
Value is_among(const Node& node, Item item) {
  const std::vector<Value>& values = node.data->values;
  const size_t width = node.args.size();
  std::array<Value, kWidestItem> key;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  for (size_t k = 0; k < width; ++k) {
    if (is_fault(key[k] = item(k))) return key[k];
  }
  if (width == 1)
    return Value{!values.empty() && key[0] <= values.back() && std::ranges::binary_search(values, key[0])};
  for (size_t lo = 0, past = values.size() / width; lo < past;) {
    const size_t middle = (lo + past) / 2;
    const Value* const other = &values[middle * width];
    const auto order =
        std::lexicographical_compare_three_way(key.data(), key.data() + width, other, other + width);
    if (std::is_eq(order)) return 1;
    std::is_lt(order) ? past = middle : lo = middle + 1;
  }
  return 0;
}

Value sign_at(const Node& node, Cell cell) {
  const LinearForm& form = node.data->form;
  return sgn(Integer(form[0] * cell.row + form[1] * cell.col + form[2] * cell.z + form[3]));
}

// The innermost part that gives a fault from good arguments.
const Node& culprit(const Node& node, const Inputs& inputs) {
  if (node.op == Op::choose && is_number(evaluate(node.args[0], inputs)))
    return culprit(node.args[evaluate(node.args[0], inputs) != 0 ? 1 : 2], inputs);
  for (const Node& arg : node.args) {
    const Value value = evaluate(arg, inputs);
    if (is_fault(value)) return culprit(arg, inputs);
    if (!is_number(value) && node.op >= Op::all && node.op <= Op::choose) return arg;
  }
  return node;
}

}  // namespace

Value evaluate(const Node& node, const Inputs& inputs) {
  const std::vector<Node>& args = node.args;
  switch (node.op) {
    case Op::constant: return node.number;
    case Op::large: return kOverflow;
    case Op::coordinate:
      return coordinate(node.is_previous ? inputs.last_cell : inputs.cell, node.index) + node.number;
    case Op::value:
      if (inputs.values == nullptr) return inputs.given[node.is_previous ? 1 : 0];
      return inputs.values->at(node.is_previous ? inputs.last_cell : inputs.cell);
    case Op::cost: return node.data->costs->at(inputs.cell);
    case Op::offset: return coordinate(inputs.offset, node.index);
    case Op::move_name: return inputs.name;
    case Op::memory: return (node.is_previous ? inputs.last_memory : inputs.memory)[node.index];
    case Op::choices: return *inputs.choices;
    case Op::probe: return inputs.probes[node.index];
    case Op::just: return node.data->pattern.dfa.outputs[evaluate(args[0], inputs)];
    case Op::sign_of: return sign_at(node, inputs.cell);
    case Op::among: return is_among(node, [&](size_t k) { return evaluate(args[k], inputs); });
    case Op::at: return value_at(node, *inputs.values, evaluate(args[0], inputs), evaluate(args[1], inputs));
    case Op::all:
    case Op::any: {
      const Value goes_on = node.op == Op::all ? 1 : 0;
      Value truth = goes_on;
      for (size_t k = 0; k < args.size() && truth == goes_on; ++k)
        truth = truth_of(evaluate(args[k], inputs));
      return truth;
    }
    case Op::choose: {
      const Value truth = truth_of(evaluate(args[0], inputs));
      return is_fault(truth) ? truth : evaluate(args[2 - truth], inputs);
    }
    default: break;
  }
  const Value a = evaluate(args[0], inputs);
  if (args.size() == 1) return apply_unary(node, a);
  const Value b = evaluate(args[1], inputs);
  return with_binary(node.op, [&](auto apply) { return apply(a, b); });
}

Value evaluate_on_values(const Node& node, Value value, Value last_value, Inputs inputs) {
  inputs.values = nullptr;
  inputs.given = {value, last_value};
  return evaluate(node, inputs);
}

void report_fault(const Node& node, const Inputs& inputs, std::string_view where) {
  const Node& part = culprit(node, inputs);
  (part.place.source ? part : node)
      .reject(fmt::format("{} {}", spell(misused(evaluate(part, inputs))), where));
}

Value* RunEvaluator::spare(size_t level) {
  if (level >= spare_.size()) spare_.resize(level + 1);
  spare_[level].resize(kBlock);
  return spare_[level].data();
}

void RunEvaluator::run_leaf(const Node& node, Value* out) const {
  const Cell cell = node.is_previous ? inputs_.last_cell : inputs_.cell;
  if (node.op == Op::value) return inputs_.values->copy_run(cell, count_, out);
  if (node.op == Op::cost) return node.data->costs->copy_run(cell, count_, out);
  if (node.op == Op::choices) {
    std::copy_n(inputs_.choices, count_, out);
  } else if (node.op == Op::sign_of) {
    for (int64_t i = 0; i < count_; ++i) out[i] = sign_at(node, cell + Cell{0, i});
  } else if (node.index == 1 && node.op == (varies_offset_ ? Op::offset : Op::coordinate)) {
    std::iota(out, out + count_, evaluate(node, inputs_));
  } else {
    std::fill_n(out, count_, evaluate(node, inputs_));
  }
}

void RunEvaluator::run_logic(const Node& node, Value* out, size_t level) {
  const int64_t count = count_;
  Value* const other = spare(level);
  std::transform(out, out + count, out, truth_of);
  if (node.op == Op::choose) {
    Value* const otherwise = spare(level + 1);
    run(node.args[1], other, level + 2);
    run(node.args[2], otherwise, level + 2);
    for (int64_t i = 0; i < count; ++i) out[i] = out[i] == 1 ? other[i] : out[i] == 0 ? otherwise[i] : out[i];
    return;
  }
  const Value goes_on = node.op == Op::all ? 1 : 0;
  for (size_t k = 1; k < node.args.size() && std::find(out, out + count, goes_on) != out + count; ++k) {
    run(node.args[k], other, level + 1);
    for (int64_t i = 0; i < count; ++i) out[i] = out[i] == goes_on ? truth_of(other[i]) : out[i];
  }
}

void RunEvaluator::run(const Node& node, Value* out, size_t level) {
  const int64_t count = count_;
  const std::vector<Node>& args = node.args;
  if (args.empty()) return run_leaf(node, out);
  run(args[0], out, level);
  if (node.op >= Op::all && node.op <= Op::choose) return run_logic(node, out, level);
  std::array<const Value*, kWidestItem> columns{out};
  for (size_t k = 1; k < args.size(); ++k) {
    columns[k] = spare(level + k);
    run(args[k], spare(level + k), level + k + 1);
  }
  const Value* const other = columns[1];
  if (node.op == Op::among) {
    for (int64_t i = 0; i < count; ++i) out[i] = is_among(node, [&](size_t k) { return columns[k][i]; });
  } else if (node.op == Op::at) {
    for (int64_t i = 0; i < count; ++i) out[i] = value_at(node, *inputs_.values, out[i], other[i]);
  } else if (args.size() == 1) {
    for (int64_t i = 0; i < count; ++i) out[i] = apply_unary(node, out[i]);
  } else {
    with_binary(node.op, [&](auto apply) {
      for (int64_t i = 0; i < count; ++i) out[i] = apply(out[i], other[i]);
    });
  }
}

}  // namespace wc::expr
