#include "model/statistic.hpp"

#include "model/expr/parser.hpp"

namespace wc {
namespace {

using expr::Node;
using expr::Op;

bool is_running_sum(const Node& node) {
  return node.op == Op::total_sum || (node.op == Op::time && !node.is_previous);
}

// What the node is on the start, as an expression on the cell alone.
Node on_start(const Node& node, const OwnRules& rules, int& room) {
  if (--room < 0) node.reject("the first values of these counters are nested too deeply");
  if (node.is_total()) return on_start(node.args[0], rules, room);
  if (node.op == Op::counter) return on_start(rules.counters[node.index].first, rules, room);
  if (node.op == Op::just) return {.number = node.data->pattern.dfa.outputs[0], .place = node.place};
  if (node.op == Op::move_name) return {.number = expr::kNoSymbol, .place = node.place};
  if (node.op == Op::time || node.op == Op::turn || node.op == Op::offset) return {.place = node.place};
  Node now = with_arguments(node, [&](const Node& arg) { return on_start(arg, rules, room); });
  now.is_previous = false;
  return measured(std::move(now));
}

// A missing part is 0.
struct Parts {
  std::optional<Node> gain{};
  std::optional<Node> start_gain{};
  std::optional<Node> end_value{};
};
constexpr std::array kEachPart{&Parts::gain, &Parts::start_gain, &Parts::end_value};

Parts parts_of(const Node& node, const OwnRules& rules) {
  if (is_running_sum(node)) {
    if (node.op == Op::time) return {Node{.number = 1, .place = node.place}};
    int room = expr::kDeepestTree + 64 * node.size;
    return {node.args[0], on_start(node.args[0], rules, room)};
  }
  const bool scales = (node.op == Op::multiply && (node.args[0].reads == 0 || node.args[1].reads == 0)) ||
                      (node.op == Op::ratio && node.args[1].reads == 0) || node.op == Op::negate;
  if ((node.reads & expr::kMemory) == 0 || !(scales || node.op == Op::add || node.op == Op::subtract))
    return {.end_value = node};
  std::vector<Parts> args;
  for (const Node& arg : node.args)
    args.push_back(scales && arg.reads == 0 ? Parts{arg, arg, arg} : parts_of(arg, rules));
  Parts parts;
  for (const auto part : kEachPart) {
    const auto present =
        std::ranges::count_if(args, [&](const Parts& arg) { return (arg.*part).has_value(); });
    if (present < (scales ? std::ssize(args) : 1)) continue;
    size_t k = 0;
    parts.*part = with_arguments(
        node, [&](const Node& /*arg*/) { return (args[k++].*part).value_or(expr::constant(0)); });
  }
  return parts;
}

// Null if it remembers anything else too.
std::optional<Node> in_terms_of_total(const Node& node, std::optional<Node>& total) {
  if (is_running_sum(node) && (!total || same_tree(*total, node))) {
    total = node;
    return expr::measured({.op = Op::choices, .place = node.place});
  }
  if (node.reads == 0) return node;
  bool is_good = !node.args.empty() && !node.is_total() && node.op != Op::at;
  Node changed = with_arguments(node, [&](const Node& arg) {
    std::optional<Node> part = is_good ? in_terms_of_total(arg, total) : std::nullopt;
    is_good = part.has_value();
    return part ? std::move(*part) : Node{};
  });
  return is_good ? std::optional(std::move(changed)) : std::nullopt;
}

}  // namespace

void split_into_gains(const Node& statistic, OwnRules& rules) {
  Parts parts = parts_of(statistic, rules);
  rules.gain = std::move(parts.gain);
  rules.start_gain = std::move(parts.start_gain);
  rules.end_value = std::move(parts.end_value);
}

void split_off_total(Node statistic, OwnRules& rules) {
  std::optional<Node> total;
  std::optional<Node> key = in_terms_of_total(statistic, total);
  if (!key || !total) return void(rules.end_value = std::move(statistic));
  split_into_gains(*total, rules);
  rules.key = std::move(key);
}

}  // namespace wc
