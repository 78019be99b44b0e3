#include "model/condition.hpp"

#include "model/expr/builder.hpp"
#include "model/expr/parser.hpp"

namespace wc {
namespace {

using expr::LinearForm;
using expr::Node;
using expr::Op;

// A longer list after `in` is searched.
constexpr size_t kMostItemsAsSides = 64;

bool is_constant(const LinearForm& form) { return form[0] == 0 && form[1] == 0 && form[2] == 0; }

LinearForm plus_multiple(LinearForm sum, const LinearForm& term, const Integer& times) {
  for (size_t i = 0; i < sum.size(); ++i) sum[i] += term[i] * times;
  return sum;
}

std::optional<LinearForm> linear_form_of(const Node& node) {
  LinearForm form;
  if (const std::optional<Integer> integer = integer_of(node)) return form[3] = *integer, form;
  if (node.op == Op::coordinate) return form[node.index] = 1, form[3] = node.number, form;
  if (node.op != Op::negate && node.op != Op::add && node.op != Op::subtract && node.op != Op::multiply)
    return {};
  const std::optional<LinearForm> a = linear_form_of(node.args[0]);
  if (a && node.op == Op::negate) return plus_multiple(form, *a, -1);
  const std::optional<LinearForm> b = a ? linear_form_of(node.args[1]) : std::nullopt;
  if (!b) return {};
  if (node.op != Op::multiply) return plus_multiple(*a, *b, node.op == Op::add ? 1 : -1);
  if (!is_constant(*a) && !is_constant(*b)) return {};
  return is_constant(*a) ? plus_multiple(form, *b, (*a)[3]) : plus_multiple(form, *a, (*b)[3]);
}

// The left side of a comparison less its right side.
std::optional<LinearForm> difference_of(const Node& comparison) {
  const std::optional<LinearForm> a = linear_form_of(comparison.args[0]);
  const std::optional<LinearForm> b = a ? linear_form_of(comparison.args[1]) : std::nullopt;
  return b ? std::optional(plus_multiple(*a, *b, -1)) : std::nullopt;
}

Int128 clamped_limit(const Integer& value) {
  const Integer size = std::min<Integer>(abs(value), Integer(1) << 125);
  const Int128 wide = Int128{mpz_getlimbn(size.get_mpz_t(), 1)} << 64 | size.get_ui();
  return value < 0 ? -wide : wide;
}

void join(Region::Clause& whole, Region::Clause part) {
  if (part.any != whole.any && part.sides.size() + part.parts.size() > 1) {
    whole.parts.push_back(std::move(part));
    return;
  }
  whole.sides.insert(whole.sides.end(), part.sides.begin(), part.sides.end());
  for (Region::Clause& inner : part.parts) join(whole, std::move(inner));
}

Region::Clause always(bool holds) { return {.sides = {{{}, holds ? 0 : -1}}}; }

// A part that is not linear is taken to hold, so the clause holds wherever the condition does.
class Linearizer {
 public:
  bool is_exact = true;
  int64_t comparisons = 0;

  Region::Clause clause_of(const Node& node, bool negated) {
    if (node.is_constant() && expr::is_number(node.number)) return always((node.number != 0) != negated);
    if (node.op == Op::logical_not) return clause_of(node.args[0], !negated);
    if (node.op == Op::among) return listed(node, negated);
    if (node.op == Op::all || node.op == Op::any) {
      Region::Clause clause{(node.op == Op::any) != negated};
      for (const Node& arg : node.args) join(clause, clause_of(arg, negated));
      return clause;
    }
    const std::optional<LinearForm> form = node.is_comparison() ? difference_of(node) : std::nullopt;
    return form ? compared(*form, node.op, negated) : unknown();
  }

 private:
  Region::Clause unknown() {
    is_exact = false;
    return always(true);
  }

  // With integers, a < b is a + 1 <= b.
  Region::Clause at_most_zero(const LinearForm& form, int sign, bool strict) {
    const Integer divisor = is_constant(form) ? Integer(1) : gcd(gcd(form[0], form[1]), form[2]);
    Integer limit = -sign * form[3] - int{strict};
    mpz_fdiv_q(limit.get_mpz_t(), limit.get_mpz_t(), divisor.get_mpz_t());
    HalfSpace side{{}, clamped_limit(limit)};
    for (int axis = 0; axis < 3; ++axis) {
      const Integer factor = sign * form[axis] / divisor;
      if (abs(factor) > kFar) return unknown();
      coordinate(side.normal, axis) = factor.get_si();
    }
    return {.sides = {side}};
  }

  Region::Clause compared(const LinearForm& form, Op op, bool negated) {
    const bool below = (op == Op::less || op == Op::less_equal || op == Op::not_equal) != negated;
    const bool level = (op == Op::less_equal || op == Op::equal || op == Op::greater_equal) != negated;
    const bool above = (op == Op::greater || op == Op::greater_equal || op == Op::not_equal) != negated;
    ++comparisons;
    if (below != above) return at_most_zero(form, below ? 1 : -1, !level);
    Region::Clause clause{!level};
    for (const int sign : {1, -1}) join(clause, at_most_zero(form, sign, !level));
    return clause;
  }

  Region::Clause listed(const Node& node, bool negated) {
    const std::vector<expr::Value>& items = node.data->values;
    if (items.empty() || items.size() > kMostItemsAsSides || !std::ranges::all_of(items, expr::is_number))
      return unknown();
    Region::Clause any_item{!negated};
    for (size_t first = 0; first < items.size(); first += node.args.size()) {
      Region::Clause every_part{negated};
      for (size_t k = 0; k < node.args.size(); ++k) {
        std::optional<LinearForm> form = linear_form_of(node.args[k]);
        if (!form) return unknown();
        (*form)[3] -= items[first + k];
        join(every_part, compared(*form, Op::equal, negated));
      }
      join(any_item, std::move(every_part));
    }
    return any_item;
  }
};

// A linear comparison that 64 bits might not hold is decided with long integers.
Node with_exact_comparisons(Node node) {
  bool has_large_numbers = false;
  if (node.is_comparison()) {
    for_each_node(node, [&](const Node& part) {
      const std::optional<Integer> integer = integer_of(part);
      has_large_numbers = has_large_numbers || (integer && abs(*integer) > (1 << 20));
    });
  }
  if (const std::optional<LinearForm> form = has_large_numbers ? difference_of(node) : std::nullopt) {
    node.args = {
        expr::measured({.op = Op::sign_of, .data = std::make_shared<expr::Data>(expr::Data{.form = *form})}),
        expr::constant(0)};
  }
  for (Node& arg : node.args) arg = with_exact_comparisons(std::move(arg));
  return measured(std::move(node));
}

}  // namespace

Region region_of(Node condition, const std::shared_ptr<const CellValues>& values, const Region* within) {
  if (condition.op == Op::tuple) require_plain(condition);
  Region::Clause root;
  std::vector<Node> rest;
  if (within != nullptr) {
    join(root, within->linear_part());
    if (within->sieve() != nullptr) rest.push_back(within->sieve()->condition());
  }
  int64_t comparisons = 0;
  for (Node& part : conjuncts_of(std::move(condition))) {
    Linearizer linear;
    Region::Clause clause = linear.clause_of(part, false);
    const bool is_kept = linear.comparisons > 0 && (comparisons += linear.comparisons) <= kMostComparisons;
    if (is_kept) join(root, std::move(clause));
    if (!is_kept || !linear.is_exact) rest.push_back(require_plain(with_exact_comparisons(std::move(part))));
  }
  std::shared_ptr<Sieve> sieve;
  if (!rest.empty())
    sieve = std::make_shared<Sieve>(
        rest.size() == 1 ? std::move(rest[0]) : combined(Op::all, std::move(rest)), values);
  return Region(root.sides.empty() && root.parts.size() == 1 ? std::move(root.parts[0]) : std::move(root),
                std::move(sieve));
}

}  // namespace wc
