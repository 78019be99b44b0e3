#include "model/expr/builder.hpp"

#include <algorithm>

#include "model/expr/evaluate.hpp"
#include "model/expr/parser.hpp"

namespace wc::expr {
namespace {

// Far past any use, and small enough that no product is slow.
constexpr size_t kMostConstantBits = 4096;
// Chained comparisons and `in` copy their operands, so a short text could make a vast tree.
constexpr int kMostNodes = 2'000'000;

size_t bits_of(const Integer& integer) { return mpz_sizeinbase(integer.get_mpz_t(), 2); }

// Exactly, so that 2^63 - 1 is a number of 64 bits.
std::optional<Integer> folded_exactly(const Node& node) {
  const std::optional<Integer> a = integer_of(node.args[0]);
  const std::optional<Integer> b = integer_of(node.args.back());
  if (!a || !b || std::max(bits_of(*a), bits_of(*b)) > kMostConstantBits) return {};
  Integer result;
  switch (node.op) {
    case Op::negate: return Integer(-*a);
    case Op::add: return Integer(*a + *b);
    case Op::subtract: return Integer(*a - *b);
    case Op::multiply: return Integer(*a * *b);
    case Op::power:
      if (*b < 0 || abs(*a) <= 1) return {};
      if (*b * (bits_of(*a) - 1) > kMostConstantBits) {
        if (node.place.source->is_exact) return {};
        node.reject("this number is too large");
      }
      mpz_pow_ui(result.get_mpz_t(), a->get_mpz_t(), b->get_ui());
      return result;
    default: return {};
  }
}

bool may_be_symbol(const Node& node) {
  if (node.is_constant()) return !is_number(node.number);
  return std::ranges::count(std::array{Op::value, Op::move_name, Op::counter, Op::total_min, Op::total_max,
                                       Op::letter_of, Op::least, Op::greatest, Op::at, Op::choose},
                            node.op) > 0;
}

void check_comparable(const Node& a, const Node& b) {
  if (a.op != Op::move_name || may_be_symbol(b)) return;
  const std::string text = b.text();
  b.reject(fmt::format("move is a name, and this is a number; put a name in quotes, like \"{}\"",
                       text.size() == 1 && std::isalpha(text[0]) != 0 ? text : "R"));
}

std::vector<Node> parts_of(Node node) {
  if (node.op == Op::tuple) return std::move(node.args);
  std::vector<Node> parts;
  parts.push_back(std::move(node));
  return parts;
}

Node checked_size(Node node) {
  if (node.depth > kDeepestTree || node.size > kMostNodes) {
    node.reject(
        fmt::format("this expression chains over {} operators, or has over {} parts; list cells with "
                    "`in`, --closed or --values",
                    kDeepestTree, kMostNodes));
  }
  return node;
}

Node among_constants(std::vector<Node> key, std::vector<std::vector<Value>> items, const Place& place) {
  std::ranges::sort(items);
  Data data;
  for (const std::vector<Value>& item : items)
    data.values.insert(data.values.end(), item.begin(), item.end());
  return checked_size(measured({.op = Op::among,
                                .args = std::move(key),
                                .data = std::make_shared<Data>(std::move(data)),
                                .place = place}));
}

}  // namespace

std::optional<Integer> integer_of(const Node& node) {
  if (node.op == Op::large) return node.data->form[3];
  return node.is_constant() && is_number(node.number) ? std::optional(Integer(node.number)) : std::nullopt;
}

Node integer_node(const Integer& integer, Place place) {
  if (bits_of(integer) > kMostConstantBits && !place.source->is_exact)
    place.source->reject(place.at, "this number is too large");
  if (integer.fits_slong_p() && is_number(integer.get_si()))
    return {.number = integer.get_si(), .place = std::move(place)};
  return {.op = Op::large,
          .data = std::make_shared<Data>(Data{.form = {0, 0, 0, integer}}),
          .place = std::move(place)};
}

Node single(Node node) {
  if (node.op == Op::tuple) node.reject("a list can stand only beside `in`, = or !=");
  if (node.op != Op::text) return node;
  const std::vector<Value>& symbols = node.data->values;
  if (symbols.size() > 1) {
    node.reject(R"(a value is one symbol; a longer text can be used as v in "abc", "abc"[t] or just("abc"))");
  }
  return {.number = symbols.empty() ? kNoSymbol : symbols[0], .place = std::move(node.place)};
}

Node operation(Op op, std::vector<Node> args, Place place, Value number) {
  for (Node& arg : args) arg = single(std::move(arg));
  Node node = checked_size(
      measured({.op = op, .number = number, .args = std::move(args), .place = std::move(place)}));
  if (const std::optional<Integer> exact = folded_exactly(node)) return integer_node(*exact, node.place);
  if (node.reads != 0 || !std::ranges::all_of(node.args, &Node::is_constant)) return node;
  // A fault stays in the tree, since no route may meet it.
  const Value value = evaluate(node, {});
  return is_fault(value) ? node : Node{.number = value, .place = node.place};
}

Node operation(Op op, Node a, Node b, Place place) {
  std::vector<Node> args(2);
  args[0] = std::move(a);
  args[1] = std::move(b);
  return operation(op, std::move(args), std::move(place));
}

Node comparison(Op op, Node a, Node b, const Place& place) {
  if (a.op == Op::tuple && b.op == Op::tuple && (op == Op::equal || op == Op::not_equal)) {
    if (a.args.size() != b.args.size() || a.args.empty()) b.reject("these two lists differ in length");
    std::vector<Node> parts;
    for (size_t k = 0; k < a.args.size(); ++k)
      parts.push_back(comparison(op, std::move(a.args[k]), std::move(b.args[k]), place));
    return operation(op == Op::equal ? Op::all : Op::any, std::move(parts), place);
  }
  a = single(std::move(a));
  b = single(std::move(b));
  check_comparable(a, b);
  check_comparable(b, a);
  return operation(op, std::move(a), std::move(b), place);
}

Node membership(Node item, Node items, const Place& place) {
  if (item.op != Op::tuple) item = single(std::move(item));
  std::vector<Node> choices;
  if (items.op == Op::text) {
    for (const Value value : items.data->values) choices.push_back({.number = value, .place = items.place});
  } else if (item.op == Op::tuple && !items.args.empty() && items.args[0].op != Op::tuple) {
    // Its brackets are those of one item, as in (r, c) in ((0, 1)).
    choices.push_back(std::move(items));
  } else {
    choices = parts_of(std::move(items));
  }
  std::vector<Node> key = parts_of(item);
  for (Node& part : key) part = single(std::move(part));
  if (key.empty()) item.reject("this list is empty");
  std::vector<std::vector<Value>> constants;
  std::vector<Node> tests;
  int64_t size = 0;
  for (Node& choice : choices) {
    std::vector<Value> values;
    for (Node& part : parts_of(choice)) {
      part = single(std::move(part));
      if (values.size() < key.size()) check_comparable(key[values.size()], part);
      if (part.is_constant()) values.push_back(part.number);
    }
    if (parts_of(choice).size() != key.size())
      choice.reject("this item and the one before `in` differ in length");
    if (values.size() == key.size() && key.size() <= kWidestItem) {
      constants.push_back(std::move(values));
      continue;
    }
    size += tests.emplace_back(comparison(Op::equal, item, std::move(choice), place)).size;
    if (size > kMostNodes) break;
  }
  if (tests.empty() && key.size() > kWidestItem) return {.place = place};
  if (tests.empty()) return among_constants(std::move(key), std::move(constants), place);
  if (!constants.empty())
    tests.insert(tests.begin(), among_constants(std::move(key), std::move(constants), place));
  return operation(Op::any, std::move(tests), place);
}

}  // namespace wc::expr
