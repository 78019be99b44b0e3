// Recursive descent, from the loosest operator to the tightest:
//
//   choice = either ["if" either "else" choice]      either = both {"or" both}
//   both = negation {"and" negation}                 negation = {"not"} chain
//   chain = operand {comparison operand}             operand = signed {("|" | "&" | "+" | "*" | ...) signed}
//   signed = {"-"} atom ["^" signed]                 atom = number | text ["[" choice "]"] | name | call |
//   list
#include "model/expr/parser.hpp"

#include <algorithm>

#include "base/unicode.hpp"
#include "model/expr/builder.hpp"
#include "model/expr/evaluate.hpp"
#include "model/integers.hpp"

namespace wc::expr {
namespace {

struct Spelling {
  std::string_view word;
  Op op;
  /// Of an operator, how tightly it binds; of a name, its axis; of a function, its arguments or 0 for many.
  int number = 0;
};

// A longer sign comes before the one that it begins with.
constexpr auto kOperators = std::to_array<Spelling>({{"|", Op::bit_or, 0},
                                                     {"&", Op::bit_and, 1},
                                                     {"+", Op::add, 2},
                                                     {"-", Op::subtract, 2},
                                                     {"*", Op::multiply, 3},
                                                     {"//", Op::divide, 3},
                                                     {"/", Op::ratio, 3},
                                                     {"%", Op::modulo, 3}});
constexpr auto kComparisons = std::to_array<Spelling>({{"<=", Op::less_equal},
                                                       {">=", Op::greater_equal},
                                                       {"==", Op::equal},
                                                       {"!=", Op::not_equal},
                                                       {"<", Op::less},
                                                       {">", Op::greater},
                                                       {"=", Op::equal}});
constexpr auto kNames = std::to_array<Spelling>({{"r", Op::coordinate, 0},
                                                 {"c", Op::coordinate, 1},
                                                 {"z", Op::coordinate, 2},
                                                 {"v", Op::value},
                                                 {"dr", Op::offset, 0},
                                                 {"dc", Op::offset, 1},
                                                 {"dz", Op::offset, 2},
                                                 {"move", Op::move_name},
                                                 {"turn", Op::turn},
                                                 {"t", Op::time}});
constexpr auto kFunctions = std::to_array<Spelling>({{"abs", Op::absolute, 1},
                                                     {"isqrt", Op::root, 1},
                                                     {"gcd", Op::gcd, 0},
                                                     {"at", Op::at, 2},
                                                     {"min", Op::least, 0},
                                                     {"max", Op::greatest, 0},
                                                     {"xor", Op::bit_xor, 0}});
constexpr auto kTotals = std::to_array<Spelling>(
    {{"sum", Op::total_sum}, {"min", Op::total_min}, {"max", Op::total_max}, {"xor", Op::total_xor}});
constexpr auto kKeywords = std::to_array<std::string_view>({"and", "or", "not", "in", "if", "else", "then"});
constexpr auto kOtherNames = std::to_array<std::string_view>({"H", "W", "n", "just", "prev", "choices"});

const Spelling* spelt(std::span<const Spelling> table, std::string_view word) {
  const auto found = std::ranges::find(table, word, &Spelling::word);
  return found == table.end() ? nullptr : &*found;
}

bool opens_word(char c) { return is_letter(c) || c == '_'; }

// 0.25 is read as 025 / 1e2.
Rational decimal_of(std::string_view text) {
  const size_t minus = text.find('-');
  std::string digits(text.substr(0, minus == std::string_view::npos ? minus : minus - 1));
  Integer denominator =
      minus == std::string_view::npos ? 1 : parse_integer(fmt::format("1e{}", text.substr(minus + 1)), "");
  if (const size_t point = digits.find('.'); point != std::string::npos) {
    digits.erase(point, 1);
    const std::string_view places =
        std::string_view(digits).substr(point, digits.find_first_of("eE") - point);
    if (places.find('.') != std::string_view::npos) bad_input("two points");
    denominator *= parse_integer(fmt::format("1e{}", std::ranges::count_if(places, is_digit)), "");
  }
  return parse_integer(digits, "") / Rational(denominator);
}

class Parser {
 public:
  Parser(std::string_view flag, std::string_view text, const Scope& scope) : scope_(scope) {
    if (text.size() > kLongestExpression) {
      bad_input("{}: the expression has over {} characters, the limit; give cells with --closed or --values",
                flag, kLongestExpression);
    }
    source_ = std::make_shared<const Source>(Source{std::string(flag), std::string(text), scope.is_exact});
    text_ = source_->text;
    skip(0);
  }

  Node whole_list() {
    const size_t from = at_;
    Node node = choice();
    if (ahead() == ',') {
      std::vector<Node> items;
      items.push_back(single(std::move(node)));
      while (take(",")) items.push_back(single(choice()));
      node = measured({.op = Op::tuple, .args = std::move(items), .place = since(from, from)});
    } else {
      node = single(std::move(node));
    }
    expect_end();
    return node;
  }

  Node whole_pattern() {
    const Place place{source_, 0, 0, text_.size()};
    std::vector<Node> args;
    args.push_back(matcher(0, text_.size(), place));
    return operation(Op::logical_not, std::move(args), place);
  }

  std::string defined_name() {
    const size_t at = at_;
    std::string name(word());
    skip(name.size());
    if (name.empty() || !take("=")) reject(at_, "write a counter like 'x = 0 then x + 1'");
    name_at_ = at;
    return name;
  }

  void check_free(const std::string& name) const {
    if (spelt(kNames, name) != nullptr || spelt(kFunctions, name) != nullptr ||
        spelt(kTotals, name) != nullptr ||
        std::ranges::count(kKeywords, name) + std::ranges::count(kOtherNames, name) > 0)
      reject(name_at_,
             fmt::format("{} already has a meaning; give the counter another name", in_quotes(name)));
    if (std::ranges::count(scope_.counters, name) > 0)
      reject(name_at_, fmt::format("{} is defined twice", in_quotes(name)));
  }

  Definition whole_definition() {
    Definition definition{defined_name(), require_plain(single(choice())), {}};
    const auto own = std::ranges::find(scope_.counters, definition.name) - scope_.counters.begin();
    for_each_node(definition.first, [&](const Node& node) {
      if (node.op == Op::counter && node.index >= own)
        node.reject("this counter has no value yet; the part before `then` can use only earlier counters");
    });
    if (!take("then")) reject(at_, "expected `then` and the value after each move, as in 'x = 0 then x + 1'");
    definition.next = require_plain(single(choice()));
    expect_end();
    return definition;
  }

 private:
  // Counts how deep the parser has called itself.
  class Nesting {
   public:
    Nesting(Parser& parser, size_t at) : depth_(parser.depth_) {
      if (++depth_ > kDeepestBrackets)
        parser.reject(at, fmt::format("brackets, `else` and ^ nest over {} deep", kDeepestBrackets));
    }
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting() { --depth_; }

   private:
    int& depth_;
  };

  [[noreturn]] void reject(size_t at, std::string_view cause) const { source_->reject(at, cause); }
  [[nodiscard]] Place since(size_t from, size_t at) const { return {source_, from, at, past_}; }
  [[nodiscard]] char ahead(size_t by = 0) const { return at_ + by < text_.size() ? text_[at_ + by] : '\0'; }
  [[nodiscard]] bool sees(std::string_view token) const {
    return opens_word(token[0]) ? word() == token : text_.substr(at_).starts_with(token);
  }
  [[nodiscard]] std::string_view word() const {
    size_t length = 0;
    while (opens_word(ahead(length)) || (length > 0 && is_digit(ahead(length)))) ++length;
    return text_.substr(at_, length);
  }
  void skip(size_t length) {
    past_ = at_ + length;
    at_ = std::min(text_.find_first_not_of(" \t\r\n", past_), text_.size());
  }
  bool take(std::string_view token) {
    const bool found = sees(token);
    if (found) skip(token.size());
    return found;
  }

  [[noreturn]] void reject_stray(std::string_view expected) const {
    if (ahead() == '?') reject(at_, "write a choice as `A if C else B`");
    const bool opens_operand = ahead() == '(' || is_digit(ahead()) || word().size() == 1;
    reject(at_, opens_operand ? "expected an operator; write a product like 2*r" : expected);
  }
  void expect_end() const {
    if (at_ < text_.size()) reject_stray(ahead() == ')' ? "this ')' closes nothing" : "expected an operator");
  }
  void expect_closer(char closer, size_t opened) {
    if (take({&closer, 1})) return;
    reject_stray(
        fmt::format("expected '{}' to close the '{}' at column {}", closer, text_[opened], opened + 1));
  }

  Node choice() {
    const size_t from = at_;
    Node yes = joined(Op::any);
    const size_t at = at_;
    if (!take("if")) return yes;
    const Nesting nesting(*this, at);
    std::vector<Node> args;
    args.push_back(joined(Op::any));
    args.push_back(std::move(yes));
    if (!take("else")) reject(at_, "expected `else`, as in `A if C else B`");
    args.push_back(choice());
    return operation(Op::choose, std::move(args), since(from, at));
  }

  Node joined(Op op) {
    const size_t from = at_;
    std::vector<Node> args;
    do {
      args.push_back(op == Op::any ? joined(Op::all) : negation());
    } while (take(op == Op::any ? "or" : "and"));
    return args.size() == 1 ? std::move(args[0]) : operation(op, std::move(args), since(from, from));
  }

  Node prefixed(Op op, Node node, size_t from) const {
    std::vector<Node> args;
    args.push_back(std::move(node));
    return operation(op, std::move(args), since(from, from));
  }

  Node negation() {
    const size_t from = at_;
    int64_t nots = 0;
    while (take("not")) ++nots;
    Node node = chain();
    for (nots = nots == 0 ? 0 : 2 - nots % 2; nots > 0; --nots)
      node = prefixed(Op::logical_not, std::move(node), from);
    return node;
  }

  Node chain() {
    size_t from = at_;
    const size_t first = from;
    Node left = operand(0);
    std::vector<Node> tests;
    for (size_t at = at_;; at = at_) {
      const auto* sign = std::ranges::find_if(kComparisons, [&](const Spelling& s) { return take(s.word); });
      const bool negated = sign == kComparisons.end() && take("not");
      if (sign == kComparisons.end() && !take("in")) {
        if (negated) reject(at_, "expected `in`");
        break;
      }
      const size_t next = at_;
      Node right = operand(0);
      tests.push_back(sign != kComparisons.end()
                          ? comparison(sign->op, std::move(left), right, since(from, at))
                          : membership(std::move(left), right, since(from, at)));
      if (negated) tests.back() = prefixed(Op::logical_not, std::move(tests.back()), from);
      left = std::move(right);
      from = next;
    }
    if (tests.size() > 1) return operation(Op::all, std::move(tests), since(first, first));
    return tests.empty() ? std::move(left) : std::move(tests[0]);
  }

  Node operand(int loosest) {
    const size_t from = at_;
    Node left = signed_power();
    for (size_t at = at_;; at = at_) {
      if (sees("&&") || sees("||")) reject(at_, "write `and` and `or` as words");
      const auto* sign = std::ranges::find_if(kOperators, [&](const Spelling& s) { return sees(s.word); });
      if (sign == kOperators.end() || sign->number < loosest) return left;
      if (sign->op == Op::ratio && !scope_.is_exact)
        reject(at_, "numbers are integers here; divide with //, which rounds down");
      skip(sign->word.size());
      Node right = operand(sign->number + 1);
      left = operation(sign->op, std::move(left), std::move(right), since(from, at));
    }
  }

  Node signed_power() {
    const size_t from = at_;
    bool negated = false;
    for (; ahead() == '+' || ahead() == '-'; skip(1)) negated = negated != (ahead() == '-');
    const size_t base = at_;
    Node node = atom();
    if (const size_t at = at_; take("^") || take("**")) {
      const Nesting nesting(*this, at);
      Node exponent = signed_power();
      node = operation(Op::power, std::move(node), std::move(exponent), since(base, at));
    }
    return negated ? prefixed(Op::negate, std::move(node), from) : node;
  }

  Node atom() {
    const size_t from = at_;
    if (is_digit(ahead()) || (ahead() == '.' && is_digit(ahead(1)))) return number();
    if (ahead() == '"' || ahead() == '\'') return text();
    if (ahead() == '(' || ahead() == '[') {
      bool has_comma = false;
      std::vector<Node> items = list(has_comma);
      if (items.size() == 1 && !has_comma && text_[from] == '(') {
        items[0].place.from = from;
        items[0].place.to = past_;
        return std::move(items[0]);
      }
      return measured({.op = Op::tuple, .args = std::move(items), .place = since(from, from)});
    }
    const std::string_view name = word();
    if (name.empty() || std::ranges::count(kKeywords, name) > 0) {
      reject(at_, ahead() == '!'   ? "write `not` as a word"
                  : ahead() == '|' ? "write an absolute value as abs(x)"
                                   : "expected a number, a name or '('");
    }
    skip(name.size());
    if (name == "just") return just(from);
    if (spelt(kFunctions, name) != nullptr || spelt(kTotals, name) != nullptr) return call(name, from);
    if (name != "prev") return named(name, from, false);
    if (!take(".") || word().empty()) reject(at_, "write the value one move earlier like prev.v");
    const std::string_view earlier = word();
    skip(earlier.size());
    return named(earlier, from, true);
  }

  // The items between a bracket and its closer.
  std::vector<Node> list(bool& has_comma) {
    const size_t opened = at_;
    const Nesting nesting(*this, opened);
    const char closer = ahead() == '(' ? ')' : ']';
    skip(1);
    std::vector<Node> items;
    while (ahead() != closer) {
      items.push_back(choice());
      if (!take(",")) break;
      has_comma = true;
    }
    expect_closer(closer, opened);
    return items;
  }

  Node number() {
    const size_t from = at_;
    size_t length = 0;
    const auto is_sign = [](char c) { return c == '+' || c == '-'; };
    const auto exponent_at = [&](size_t i) {
      return (ahead(i) | 0x20) == 'e' && is_digit(ahead(is_sign(ahead(i + 1)) ? i + 2 : i + 1));
    };
    while (is_digit(ahead(length)) || ahead(length) == '_' || ahead(length) == '.' || exponent_at(length) ||
           (is_sign(ahead(length)) && exponent_at(length - 1))) {
      ++length;
    }
    skip(length);
    const Place place = since(from, from);
    Rational value;
    try {
      const std::string_view typed = text_.substr(from, length);
      value = scope_.is_exact ? decimal_of(typed) : Rational(parse_integer(typed, ""));
    } catch (const Error&) {
      reject(from, scope_.is_exact
                       ? "expected a number like 42, 0.25 or 1e-9"
                       : "expected an integer like 42, 1_000 or 1e9; multiply both sides to clear fractions");
    }
    if (value.get_den() == 1) return integer_node(value.get_num(), place);
    return operation(Op::ratio, integer_node(value.get_num(), place), integer_node(value.get_den(), place),
                     place);
  }

  // Passes a quotation, and returns what it holds.
  std::string_view quotation() {
    const size_t from = at_;
    const size_t close = text_.find(ahead(), from + 1);
    if (close == std::string_view::npos) reject(from, "this quotation is not closed");
    skip(close + 1 - from);
    return text_.substr(from + 1, close - from - 1);
  }

  Node text() {
    const size_t from = at_;
    auto data = std::make_shared<Data>();
    for (std::string_view rest = quotation(); !rest.empty();) {
      if (const char32_t point = take_code_point(rest); !is_invisible(point))
        data->values.push_back(symbol(point));
    }
    if (ahead() != '[') return {.op = Op::text, .data = std::move(data), .place = since(from, from)};
    const size_t opened = at_;
    bool has_comma = false;
    std::vector<Node> args = list(has_comma);
    if (args.size() != 1) reject(opened, R"(a text takes one index, as in "abc"[t])");
    args[0] = single(std::move(args[0]));
    return measured({.op = Op::letter_of,
                     .args = std::move(args),
                     .data = std::move(data),
                     .place = since(from, opened)});
  }

  [[nodiscard]] Node in_scope(Node node) const {
    if ((node.reads & ~scope_.may_read) != 0) {
      node.reject(
          fmt::format("{} can use only {}; a rule about moves goes in --allow", source_->flag,
                      scope_.may_read == 0 ? "numbers, H, W and n" : "the cell: r, c, z, v, at, H, W and n"));
    }
    if ((node.op == Op::value || node.op == Op::at) && !scope_.has_values)
      node.reject("the cells have no values; give them with --values");
    return node;
  }

  [[nodiscard]] Node matcher(size_t from, size_t length, const Place& place) const {
    Node node = in_scope(measured({.op = Op::just, .place = place}));
    node.data = std::make_shared<Data>(Data{
        .pattern = parse_pattern(text_.substr(from, length), scope_.move_names, [&](size_t at, auto cause) {
          return source_->complaint(from + at, cause);
        })});
    return node;
  }

  Node just(size_t from) {
    const size_t opened = at_;
    if (!take("(") || (ahead() != '"' && ahead() != '\''))
      reject(at_, R"(just takes a pattern in quotes, like just("UD"))");
    const size_t first = at_ + 1;
    const size_t length = quotation().size();
    expect_closer(')', opened);
    return matcher(first, length, since(from, from));
  }

  Node call(std::string_view name, size_t from) {
    if (ahead() != '(') reject(from, fmt::format("{0} is a function; write {0}(...)", name));
    bool has_comma = false;
    std::vector<Node> args = list(has_comma);
    const Place place = since(from, from);
    if (const Spelling* total = spelt(kTotals, name); total != nullptr && args.size() == 1) {
      if ((args[0].reads & kChoices) != 0) reject(from, "a total cannot use choices");
      return in_scope(operation(total->op, std::move(args), place));
    }
    const Spelling* function = spelt(kFunctions, name);
    const int wanted = function == nullptr ? 1 : function->number;
    if (function == nullptr || (wanted == 0 ? args.size() < 2 : args.size() != wanted)) {
      reject(from, fmt::format("{} takes {}", name,
                               wanted == 1   ? "one argument"
                               : wanted == 2 ? "two arguments"
                                             : "more arguments"));
    }
    if (wanted != 0)
      return in_scope(operation(function->op, std::move(args), place, wanted == 2 ? scope_.first_index : 0));
    Node node = std::move(args[0]);
    for (size_t k = 1; k < args.size(); ++k)
      node = operation(function->op, std::move(node), std::move(args[k]), place);
    return node;
  }

  Node named(std::string_view name, size_t from, bool is_previous) const {
    Node node{.is_previous = is_previous, .place = since(from, from)};
    if (name == "H" || name == "W" || name == "n") {
      const std::optional<int64_t> value = name == "H" ? scope_.rows : name == "W" ? scope_.cols : scope_.n;
      if (!value && name == "n")
        reject(from, "n is the index of a series; give its range, like series --n 1..10");
      if (!value) reject(from, fmt::format("{} is a side of the board, which has none here", name));
      return {.number = *value, .place = node.place};
    }
    if (name == "choices") {
      if ((scope_.may_read & kChoices) == 0 || is_previous)
        reject(from, "choices can be used only in --weight, and without prev.");
      node.op = Op::choices;
    } else if (const Spelling* known = spelt(kNames, name)) {
      if (known->number >= scope_.axes)
        reject(from, fmt::format("{} needs three axes, but the board has two", name));
      node.op = known->op;
      node.index = known->number;
      node.number = node.op == Op::coordinate ? scope_.first_index : 0;
    } else if (const auto counter = std::ranges::find(scope_.counters, name);
               counter != scope_.counters.end()) {
      node.op = Op::counter;
      node.index = static_cast<int>(counter - scope_.counters.begin());
    } else {
      reject_unknown(name, past_ - name.size(), is_previous);
    }
    return in_scope(measured(std::move(node)));
  }

  [[noreturn]] void reject_unknown(std::string_view name, size_t at, bool is_previous) const {
    if (is_previous && (ahead() == '(' || name == "prev"))
      reject(at, "prev. takes a name or a counter; give this a name with --let first");
    if (name.size() == 1 && scope_.move_names.find(name[0]) != std::string::npos)
      reject(at, fmt::format(R"(unknown name '{0}'; the name of a move goes in quotes, like "{0}")", name));
    std::vector<std::string_view> known(scope_.counters.begin(), scope_.counters.end());
    const auto add = [&](std::span<const Spelling> table) {
      for (const Spelling& spelling : table) known.push_back(spelling.word);
    };
    if (ahead() == '(') {
      add(kFunctions);
      known.insert(known.end(), {"sum", "just"});
    } else {
      add(kNames);
      known.insert(known.end(), {"H", "W", "n", "prev", "choices"});
    }
    // Any one letter is as near to a name as any other, unless only its case differs.
    const auto same = std::ranges::find_if(known, [&](std::string_view other) {
      return other.size() == 1 && name.size() == 1 && (other[0] | 0x20) == (name[0] | 0x20);
    });
    const std::string hint = same != known.end() ? fmt::format(" (did you mean '{}'?)", *same)
                             : name.size() > 1   ? suggestion(name, known)
                                                 : "";
    reject(at, fmt::format("unknown name {}{}", in_quotes(name),
                           !hint.empty()          ? hint
                           : scope_.may_read == 0 ? ""
                           : (scope_.may_read & kMemory) == 0
                               ? "; a cell has r (row), c (column) and v (value), and a symbol goes in quotes"
                               : "; define a counter with --let, or put a symbol in quotes"));
  }

  const Scope& scope_;
  std::shared_ptr<const Source> source_;
  std::string_view text_;
  /// Where the next token begins, and where the last one ended.
  size_t at_ = 0;
  size_t past_ = 0;
  size_t name_at_ = 0;
  int depth_ = 0;
};

}  // namespace

Node parse_list(std::string_view flag, std::string_view text, const Scope& scope) {
  return Parser(flag, text, scope).whole_list();
}

Node require_plain(Node node) {
  for_each_node(node, [](const Node& part) {
    if (part.op == Op::tuple) part.reject("expected one expression; join conditions with `and`");
    if (part.op == Op::large && !part.place.source->is_exact) part.reject("this number does not fit 64 bits");
  });
  return node;
}

Integer parse_constant(std::string_view flag, std::string_view text, const Scope& scope) {
  const Node node = parse_list(flag, text, scope.reading(0));
  const std::optional<Integer> integer = integer_of(node);
  if (integer) return *integer;
  const Value value = node.op == Op::tuple ? kNoSymbol : evaluate(node, {});
  if (is_number(value)) return value;
  node.reject(is_fault(value) ? spell(value) : "expected an integer");
}

Node parse_avoided(std::string_view flag, std::string_view pattern, const Scope& scope) {
  return Parser(flag, pattern, scope).whole_pattern();
}

std::string name_defined_by(std::string_view flag, std::string_view text, const Scope& scope) {
  Parser parser(flag, text, scope);
  std::string name = parser.defined_name();
  parser.check_free(name);
  return name;
}

Definition parse_definition(std::string_view flag, std::string_view text, const Scope& scope) {
  return Parser(flag, text, scope).whole_definition();
}

bool mentions(std::string_view text, std::string_view letters) {
  for (size_t at = 0; (at = text.find_first_of(letters, at)) != std::string_view::npos; ++at) {
    if ((at == 0 || !opens_word(text[at - 1])) && (at + 1 == text.size() || !opens_word(text[at + 1])))
      return true;
  }
  return false;
}

std::vector<std::string_view> split_outside_brackets(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  size_t from = 0;
  int64_t depth = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    depth += text[at] == '(' ? 1 : text[at] == ')' && depth > 0 ? -1 : 0;
    if (depth > 0 || separators.find(text[at]) == std::string_view::npos) continue;
    parts.push_back(text.substr(from, at - from));
    from = at + 1;
  }
  parts.push_back(text.substr(from));
  return parts;
}

}  // namespace wc::expr
