// An expression as a tree.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "model/expr/pattern.hpp"
#include "model/values.hpp"

namespace wc::expr {

// clang-format off
enum class Op : uint8_t {
  /// Its number; and an integer past 64 bits, which is the constant of its form.
  constant, large,
  /// Of the cell and of the move. The index is the axis, and a coordinate adds its number.
  coordinate, value, offset, move_name,
  /// The cell's cost, which no text names; and how many moves were open on the cell before.
  cost, choices,
  /// What a route must remember, as it was typed. The index of a counter is its place among the counters.
  turn, time, counter, just, total_sum, total_min, total_max, total_xor,
  /// What those become: a slot of the route's memory, and a part whose value is looked up.
  memory, probe,
  /// With one argument. `check` is 1 unless its argument is a fault or a symbol.
  negate, absolute, root, logical_not, check, letter_of,
  /// With two.
  add, subtract, multiply, ratio, divide, modulo, power, bit_or, bit_and, bit_xor, gcd, least, greatest, at,
  less, less_equal, equal, not_equal, greater, greater_equal,
  /// `and`, `or` and `if` (condition, yes, no); `in` with constant items; the sign of a linear form.
  all, any, choose, among, sign_of,
  /// Only while parsing.
  tuple, text,
};
// clang-format on

/// What the value of a node depends on, as bits.
enum Reads : unsigned {
  kCoordinates = 1U << 0,
  kValue = 1U << 1,
  kFarValue = 1U << 2,
  kLastCoordinates = 1U << 3,
  kLastValue = 1U << 4,
  kOffset = 1U << 5,
  kName = 1U << 6,
  kMemory = 1U << 7,
  kProbed = 1U << 8,
  kChoices = 1U << 9,
};
/// The cell stood on, the one before it, and the move between them.
inline constexpr unsigned kCell = kCoordinates | kValue | kFarValue;
inline constexpr unsigned kLastCell = kLastCoordinates | kLastValue;
inline constexpr unsigned kMove = kOffset | kName;

/// The factors of r, c and z, then the constant.
using LinearForm = std::array<Integer, 4>;

/// The text of an option, for messages.
struct Source {
  std::string flag;
  std::string text;
  /// Whether its numbers are fractions of any size.
  bool is_exact = false;

  /// The cause, and then the text with a mark under the byte `at`.
  [[nodiscard]] std::string complaint(size_t at, std::string_view cause) const;
  [[noreturn]] void reject(size_t at, std::string_view cause) const { bad_input("{}", complaint(at, cause)); }
};

struct Place {
  std::shared_ptr<const Source> source{};
  /// In bytes: where the node begins, its operator, and where it ends.
  size_t from = 0;
  size_t at = 0;
  size_t to = 0;
};

/// `among` has at most this many arguments.
inline constexpr size_t kWidestItem = 8;

/// What only a few kinds of node need.
struct Data {
  /// The symbols of a text; or the items of `among`, sorted, each as many values as the node has arguments.
  std::vector<Value> values{};
  LinearForm form{};
  Pattern pattern{};
  std::shared_ptr<const CellValues> costs{};
};

struct Node {
  Op op = Op::constant;
  Value number = 0;
  int index = 0;
  /// Written as prev.X.
  bool is_previous = false;
  std::vector<Node> args{};
  std::shared_ptr<const Data> data{};
  Place place{};

  // Set by `measured`.
  unsigned reads = 0;
  int depth = 1;
  int size = 1;

  [[nodiscard]] bool reads_only(unsigned these) const { return (reads & ~these) == 0; }
  [[nodiscard]] bool is_constant() const { return op == Op::constant; }
  [[nodiscard]] bool is_total() const { return op >= Op::total_sum && op <= Op::total_xor; }
  [[nodiscard]] bool is_comparison() const { return op >= Op::less && op <= Op::greater_equal; }
  /// As it was typed.
  [[nodiscard]] std::string text() const;
  [[noreturn]] void reject(std::string_view cause) const { place.source->reject(place.at, cause); }
};

/// Sets `reads`, `depth` and `size` from the arguments.
Node measured(Node node);
inline Node constant(Value value) { return {.number = value}; }
/// It takes the place of its first argument that has one.
Node combined(Op op, std::vector<Node> args);
inline Node combined(Op op, Node a, Node b) {
  std::vector<Node> args(2);
  args[0] = std::move(a);
  args[1] = std::move(b);
  return combined(op, std::move(args));
}

/// The parts that `and` joins, in order; or the node itself.
std::vector<Node> conjuncts_of(Node node);
/// Whether they are the same tree, wherever they were typed.
bool same_tree(const Node& a, const Node& b);
/// The comparison that holds for (b, a) when this one holds for (a, b).
Op mirrored(Op comparison);

/// A copy in which each argument is change(argument).
template <class Change>
Node with_arguments(const Node& node, Change change) {
  Node copy{node.op, node.number, node.index, node.is_previous, {}, node.data, node.place};
  for (const Node& arg : node.args) copy.args.push_back(change(arg));
  return measured(std::move(copy));
}

template <class Visit>
void for_each_node(const Node& node, Visit&& visit) {
  visit(node);
  for (const Node& arg : node.args) for_each_node(arg, visit);
}

}  // namespace wc::expr
