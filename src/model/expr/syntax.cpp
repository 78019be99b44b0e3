#include "model/expr/syntax.hpp"

#include <algorithm>

#include "base/unicode.hpp"

namespace wc::expr {
namespace {

unsigned own_reads(const Node& node) {
  switch (node.op) {
    case Op::coordinate: return node.is_previous ? kLastCoordinates : kCoordinates;
    case Op::sign_of: return kCoordinates;
    case Op::value: return node.is_previous ? kLastValue : kValue;
    case Op::offset: return node.is_previous ? kMemory : kOffset;
    case Op::move_name: return node.is_previous ? kMemory : kName;
    case Op::cost:
    case Op::at: return kFarValue;
    case Op::probe: return kProbed;
    case Op::choices: return kChoices;
    default: return node.op >= Op::turn && node.op <= Op::memory ? unsigned{kMemory} : 0;
  }
}

}  // namespace

std::string spell(Value value) {
  switch (value) {
    case kOverflow: return "a number overflows 64 bits";
    case kDivisionByZero: return "division by zero";
    case kOffTheBoard: return "at() looks off the board";
    case kNotANumber: return "a symbol is used as a number";
    case kNegativeExponent: return "an exponent is negative";
    case kNegativeRoot: return "isqrt() is given a negative number";
    case kFraction: return "a fraction stands where an integer is needed";
    default: break;
  }
  if (is_number(value)) return std::to_string(value);
  std::string text = "\"";
  if (value != kNoSymbol) append_utf8(text, static_cast<char32_t>(value - kNoSymbol));
  return text + '"';
}

// One character is shown for each of the text, so that the mark stands under the right one.
std::string Source::complaint(size_t at, std::string_view cause) const {
  constexpr size_t kShownEachSide = 36;
  std::string shown;
  size_t column = 0;
  for (std::string_view rest = text; !rest.empty();) {
    column += text.size() - rest.size() < at ? 1 : 0;
    const char32_t point = take_code_point(rest);
    shown += point >= ' ' && point <= '~' ? static_cast<char>(point) : is_space(point) ? ' ' : '?';
  }
  const size_t first = column - std::min(column, kShownEachSide);
  return fmt::format("{}, column {}: {}\n  {}\n  {}^", flag, column + 1, cause,
                     shown.substr(first, 2 * kShownEachSide), std::string(column - first, ' '));
}

std::string Node::text() const {
  return place.source ? place.source->text.substr(place.from, place.to - place.from) : spell(number);
}

Node measured(Node node) {
  node.reads = own_reads(node);
  node.depth = node.size = 1;
  for (const Node& arg : node.args) {
    node.reads |= arg.reads;
    node.depth = std::max(node.depth, arg.depth + 1);
    node.size += arg.size;
  }
  return node;
}

Node combined(Op op, std::vector<Node> args) {
  const auto typed = std::ranges::find_if(args, [](const Node& arg) { return arg.place.source != nullptr; });
  Place place = typed == args.end() ? Place{} : typed->place;
  return measured({.op = op, .args = std::move(args), .place = std::move(place)});
}

std::vector<Node> conjuncts_of(Node node) {
  std::vector<Node> parts;
  if (node.op != Op::all) {
    parts.push_back(std::move(node));
    return parts;
  }
  for (Node& arg : node.args) {
    for (Node& part : conjuncts_of(std::move(arg))) parts.push_back(std::move(part));
  }
  return parts;
}

bool same_tree(const Node& a, const Node& b) {
  const auto same_data = [&] {
    return a.data == b.data || (a.data->values == b.data->values && a.data->form == b.data->form &&
                                a.data->pattern == b.data->pattern);
  };
  return a.op == b.op && a.number == b.number && a.index == b.index && a.is_previous == b.is_previous &&
         a.size == b.size && same_data() && std::ranges::equal(a.args, b.args, same_tree);
}

Op mirrored(Op comparison) {
  switch (comparison) {
    case Op::less: return Op::greater;
    case Op::less_equal: return Op::greater_equal;
    case Op::greater: return Op::less;
    case Op::greater_equal: return Op::less_equal;
    default: return comparison;
  }
}

}  // namespace wc::expr
