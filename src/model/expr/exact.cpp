#include "model/expr/exact.hpp"

#include "model/expr/operations.hpp"

namespace wc::expr {
namespace {

constexpr double kMostPowerBits = 1 << 30;

Exact exact_of(Value value, const Node& node) {
  return is_number(value) ? Exact{value} : Exact{{}, value, &node};
}

Exact not_a_number(const Exact& value, const Node& node) {
  return is_fault(*value.other) ? value : exact_of(kNotANumber, node);
}

bool is_whole(const Rational& number) { return number.get_den() == 1; }

Integer floor_of(const Rational& number) {
  Integer floor;
  mpz_fdiv_q(floor.get_mpz_t(), number.get_num_mpz_t(), number.get_den_mpz_t());
  return floor;
}

Exact exact_power(const Node& node, const Rational& base, const Integer& exponent) {
  if (base == 0) return exponent < 0 ? exact_of(kDivisionByZero, node) : Exact{exponent == 0 ? 1 : 0};
  if (abs(base) == 1) return {exponent % 2 == 0 ? Rational(1) : base};
  const Integer size = abs(exponent);
  const auto bits = static_cast<double>(mpz_sizeinbase(base.get_num_mpz_t(), 2) +
                                        mpz_sizeinbase(base.get_den_mpz_t(), 2) - 2);
  if (size > kMostPowerBits / bits)
    over_limit("{}", node.place.source->complaint(node.place.at, "this power has over 2^30 bits, the limit"));
  Rational power;
  mpz_pow_ui(power.get_num_mpz_t(), base.get_num_mpz_t(), size.get_ui());
  mpz_pow_ui(power.get_den_mpz_t(), base.get_den_mpz_t(), size.get_ui());
  return {exponent < 0 ? Rational(1 / power) : std::move(power)};
}

Exact on_integers(const Node& node, const Integer& a, const Integer& b) {
  switch (node.op) {
    case Op::bit_or: return {Integer(a | b)};
    case Op::bit_and: return {Integer(a & b)};
    case Op::bit_xor: return {Integer(a ^ b)};
    default: return {Integer(gcd(a, b))};
  }
}

// With one argument, it is given twice.
Exact on_numbers(const Node& node, const Rational& a, const Rational& b) {
  switch (node.op) {
    case Op::negate: return {-a};
    case Op::absolute: return {abs(a)};
    case Op::root: return a < 0 ? exact_of(kNegativeRoot, node) : Exact{Integer(sqrt(floor_of(a)))};
    case Op::logical_not: return {a == 0 ? 1 : 0};
    case Op::add: return {a + b};
    case Op::subtract: return {a - b};
    case Op::multiply: return {a * b};
    case Op::ratio:
    case Op::divide:
    case Op::modulo:
      if (b == 0) return exact_of(kDivisionByZero, node);
      if (node.op == Op::ratio) return {a / b};
      return node.op == Op::divide ? Exact{floor_of(a / b)} : Exact{a - b * floor_of(a / b)};
    case Op::power: return is_whole(b) ? exact_power(node, a, b.get_num()) : exact_of(kFraction, node);
    case Op::least: return {std::min(a, b)};
    case Op::greatest: return {std::max(a, b)};
    default: break;
  }
  if (node.is_comparison()) return {with_binary(node.op, [&](auto apply) { return apply(cmp(a, b), 0); })};
  return is_whole(a) && is_whole(b) ? on_integers(node, a.get_num(), b.get_num()) : exact_of(kFraction, node);
}

// For operators that take symbols, or that look something up. No table holds a fraction or a vast number.
Exact on_words(const Node& node, const std::vector<Exact>& args, const Inputs& inputs) {
  Node small{node.op, node.number, node.index, false, {}, node.data};
  for (const Exact& arg : args) {
    const Integer& whole = arg.number.get_num();
    const bool fits = is_whole(arg.number) && whole.fits_slong_p() && is_number(whole.get_si());
    if (!fits && node.op == Op::among) return {0};
    if (!is_whole(arg.number) && !node.is_comparison()) return exact_of(kFraction, node);
    small.args.push_back(constant(arg.other ? *arg.other : fits ? whole.get_si() : INT64_MAX));
  }
  return exact_of(evaluate(small, inputs), node);
}

Exact exact_logic(const Node& node, const Inputs& inputs) {
  const bool goes_on = node.op == Op::all;
  for (const Node& arg : node.args) {
    const Exact test = evaluate_exactly(arg, inputs);
    if (test.other) return not_a_number(test, arg);
    if (node.op == Op::choose) return evaluate_exactly(node.args[test.number != 0 ? 1 : 2], inputs);
    if ((test.number != 0) != goes_on) return {goes_on ? 0 : 1};
  }
  return {goes_on ? 1 : 0};
}

}  // namespace

Exact evaluate_exactly(const Node& node, const Inputs& inputs) {
  if (node.op == Op::large) return {node.data->form[3]};
  if (node.op == Op::all || node.op == Op::any || node.op == Op::choose) return exact_logic(node, inputs);
  if (node.args.empty()) return exact_of(evaluate(node, inputs), node);
  std::vector<Exact> args;
  bool has_symbol = false;
  for (const Node& arg : node.args) {
    const Exact& value = args.emplace_back(evaluate_exactly(arg, inputs));
    if (value.other && is_fault(*value.other)) return value;
    has_symbol = has_symbol || value.other;
  }
  if (has_symbol || node.op == Op::among || node.op == Op::at || node.op == Op::letter_of)
    return on_words(node, args, inputs);
  return on_numbers(node, args[0].number, args.back().number);
}

}  // namespace wc::expr
