// either = both {"or" both};  both = negation {"and" negation};  negation = {"not"} chain;
// chain = sum {comparison sum};  sum = product {sign product};  product = factor {"*" factor};
// factor = {sign} atom ["^" atom];  atom = number | variable | "(" either ")"
// Brackets may hold a sum or a condition, so each rule returns whichever it found.
#include <array>
#include <optional>
#include <string>
#include <utility>

#include "model/integers.hpp"
#include "model/region.hpp"

namespace wc {
namespace {

// Far past what 128-bit comparisons can use, and small enough that no product is slow.
constexpr size_t kMostTermBits = 1024;

bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }
bool is_figure(char c) { return c >= '0' && c <= '9'; }

// The factors of r, c and z, then the constant.
using LinearForm = std::array<Integer, 4>;

bool is_constant(const LinearForm& form) { return form[0] == 0 && form[1] == 0 && form[2] == 0; }

void add_multiple(LinearForm& sum, const LinearForm& term, const Integer& times) {
  for (size_t i = 0; i < sum.size(); ++i) sum[i] += term[i] * times;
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

void negate(Region::Clause& clause) {
  clause.any = !clause.any;
  for (HalfSpace& side : clause.sides) side = {-side.normal, -side.limit - 1};
  for (Region::Clause& part : clause.parts) negate(part);
}

class RegionParser {
 public:
  RegionParser(std::string_view text, int axes, int64_t first_index)
      : text_(text), axes_(axes), first_index_(first_index) {
    skip(0);
  }

  Region::Clause whole() {
    Region::Clause root;
    Region::Clause found = condition_of(joined(true));
    if (at_ < text_.size())
      reject(at_, text_[at_] == ')' ? "this ')' closes nothing" : "expected 'and' or 'or'");
    join(root, std::move(found));
    return root.sides.empty() && root.parts.size() == 1 ? std::move(root.parts[0]) : root;
  }

 private:
  struct Term {
    size_t at;
    LinearForm form{};
    std::optional<Region::Clause> condition{};
  };

  // Everything before an error is ASCII, so bytes are columns.
  [[noreturn]] void reject(size_t at, std::string_view cause) const {
    constexpr size_t kShownEachSide = 36;
    const size_t first = at - std::min(at, kShownEachSide);
    std::string shown(text_.substr(first, 2 * kShownEachSide));
    for (char& c : shown) c = c >= ' ' && c <= '~' ? c : c == '\t' || c == '\n' ? ' ' : '?';
    bad_input("--where, column {}: {}\n  {}\n  {}^", at + 1, cause, shown, std::string(at - first, ' '));
  }

  void skip(size_t length) { at_ = std::min(text_.find_first_not_of(" \t\r\n", at_ + length), text_.size()); }
  [[nodiscard]] char ahead(size_t by = 0) const { return at_ + by < text_.size() ? text_[at_ + by] : '\0'; }
  [[nodiscard]] std::string_view word() const {
    size_t length = 0;
    while (is_letter(ahead(length)) || (length > 0 && is_figure(ahead(length)))) ++length;
    return text_.substr(at_, length);
  }
  bool take(std::string_view token) {
    const bool found = is_letter(token[0]) ? word() == token : text_.substr(at_).starts_with(token);
    if (found) skip(token.size());
    return found;
  }

  Region::Clause condition_of(Term term) const {
    if (!term.condition) reject(at_, "expected a comparison (<, <=, ==, !=, >= or >), like c <= r + 1");
    return std::move(*term.condition);
  }
  const LinearForm& form_of(const Term& term) const {
    if (term.condition) reject(term.at, "this is a condition, not a number; join it with 'and' or 'or'");
    for (const Integer& factor : term.form) {
      if (mpz_sizeinbase(factor.get_mpz_t(), 2) > kMostTermBits) reject(term.at, "this number is too large");
    }
    return term.form;
  }

  // The rule `either` if `any` is set, else `both`.
  Term joined(bool any) {
    const auto operand = [&] { return any ? joined(false) : negation(); };
    const std::string_view joiner = any ? "or" : "and";
    Term term = operand();
    if (word() != joiner) return term;
    Region::Clause clause{any};
    join(clause, condition_of(term));
    while (take(joiner)) join(clause, condition_of(operand()));
    return {term.at, {}, std::move(clause)};
  }

  Term negation() {
    const size_t at = at_;
    size_t nots = 0;
    while (take("not")) ++nots;
    if (nots == 0) return chain();
    Region::Clause clause = condition_of(chain());
    if (nots % 2 == 1) negate(clause);
    return {at, {}, std::move(clause)};
  }

  Term chain() {
    const size_t at = at_;
    Term left = sum();
    Region::Clause clause;
    for (std::string_view sign; !(sign = comparison()).empty();) {
      Term right = sum();
      if (++comparisons_ > kMostComparisons) {
        reject(left.at, fmt::format("more than {} comparisons; list the cells with --closed or --spans",
                                    kMostComparisons));
      }
      // With integers, a < b is a + 1 <= b.
      Region::Clause own{sign == "!="};
      const bool strict = sign == "<" || sign == ">" || sign == "!=";
      if (sign[0] != '>') own.sides.push_back(at_most(left, right, strict));
      if (sign[0] != '<') own.sides.push_back(at_most(right, left, strict));
      join(clause, std::move(own));
      left = std::move(right);
    }
    return clause.sides.empty() && clause.parts.empty() ? left : Term{at, {}, std::move(clause)};
  }

  std::string_view comparison() {
    for (const std::string_view sign : {"<=", ">=", "==", "!=", "<", ">", "="}) {
      if (take(sign)) return sign;
    }
    return {};
  }

  [[nodiscard]] HalfSpace at_most(const Term& low, const Term& high, bool strict) const {
    LinearForm form = form_of(low);
    add_multiple(form, form_of(high), -1);
    const Integer divisor = is_constant(form) ? Integer(1) : gcd(gcd(form[0], form[1]), form[2]);
    Integer limit = -form[3] - int{strict};
    mpz_fdiv_q(limit.get_mpz_t(), limit.get_mpz_t(), divisor.get_mpz_t());
    HalfSpace side{{}, clamped_limit(limit)};
    for (int axis = 0; axis < 3; ++axis) {
      const Integer factor = form[axis] / divisor;
      if (abs(factor) > kFar) reject(std::min(low.at, high.at), "a factor is too large; the limit is 10^18");
      coordinate(side.normal, axis) = factor.get_si();
    }
    return side;
  }

  Term sum() {
    Term total = product();
    while (ahead() == '+' || ahead() == '-') {
      form_of(total);
      add_multiple(total.form, form_of(product()), 1);
    }
    return total;
  }

  Term product() {
    Term total = factor();
    for (size_t at = at_; take("*"); at = at_) {
      LinearForm scaled = form_of(total);
      LinearForm scale = form_of(factor());
      if (!is_constant(scale)) std::swap(scale, scaled);
      if (!is_constant(scale)) reject(at, "this product is not linear; multiply r, c and z only by integers");
      total.form = {};
      add_multiple(total.form, scaled, scale[3]);
    }
    if (ahead() == '/') reject(at_, "division is not linear in integers; multiply the other side instead");
    if (ahead() == '%') reject(at_, "a remainder is not linear; list such cells with --closed");
    if (!total.condition && (ahead() == '(' || word() == "r" || word() == "c" || word() == "z")) {
      reject(at_, "expected an operator; write a product like 2*r");
    }
    return total;
  }

  Term factor() {
    const size_t at = at_;
    int sign = 1;
    for (; ahead() == '+' || ahead() == '-'; skip(1)) sign = ahead() == '-' ? -sign : sign;
    Term base = atom();
    if (const size_t power_at = at_; take("^") || take("**")) {
      const LinearForm exponent = form_of(atom());
      if (!is_constant(form_of(base)) || !is_constant(exponent)) {
        reject(power_at, "this power is not linear; multiply r, c and z only by integers");
      }
      if (exponent[3] < 0 || exponent[3] > kMostTermBits) reject(power_at, "this exponent is out of range");
      mpz_pow_ui(base.form[3].get_mpz_t(), base.form[3].get_mpz_t(), exponent[3].get_ui());
    }
    if (base.at == at) return base;
    Term result{at};
    add_multiple(result.form, form_of(base), sign);
    return result;
  }

  Term atom() {
    Term term{at_};
    if (take("(")) {
      if (++depth_ > kDeepestBrackets)
        reject(term.at, fmt::format("brackets nest over {} deep", kDeepestBrackets));
      Term inner = joined(true);
      if (!take(")")) reject(at_, fmt::format("expected ')' to close the '(' at column {}", term.at + 1));
      --depth_;
      inner.at = term.at;
      return inner;
    }
    const std::string_view name = word();
    if (is_figure(ahead())) {
      term.form[3] = number();
    } else if (name == "z" && axes_ < 3) {
      reject(at_, "z needs three axes, but the board has two");
    } else if (name == "r" || name == "c" || name == "z") {
      term.form[name == "r" ? 0 : name == "c" ? 1 : 2] = 1;
      term.form[3] = first_index_;
      skip(1);
    } else if (name == "abs" || ahead() == '|') {
      reject(at_, "an absolute value is not linear; write it like -3 <= r - c <= 3");
    } else if (name.empty() || name == "and" || name == "or" || name == "not") {
      reject(at_, axes_ == 3 ? "expected a number, r, c, z or '('" : "expected a number, r, c or '('");
    } else {
      reject(at_, fmt::format("unknown name {}; the variables are r (row), c (column){}", in_quotes(name),
                              axes_ == 3 ? " and z" : ""));
    }
    return term;
  }

  Integer number() {
    const size_t at = at_;
    size_t length = 0;
    const auto exponent_at = [&](size_t i) { return ahead(i) == 'e' || ahead(i) == 'E'; };
    while (is_figure(ahead(length)) || ahead(length) == '_' || ahead(length) == '.' || exponent_at(length) ||
           (ahead(length) == '+' && exponent_at(length - 1))) {
      ++length;
    }
    skip(length);
    try {
      return parse_integer(text_.substr(at, length), "--where");
    } catch (const Error&) {
      reject(at, "expected an integer like 42, 1_000 or 1e9; multiply both sides to clear fractions");
    }
  }

  std::string_view text_;
  int axes_;
  int64_t first_index_;
  size_t at_ = 0;
  int depth_ = 0;
  int comparisons_ = 0;
};

}  // namespace

std::shared_ptr<const Region> parse_region(std::string_view text, int axes, int64_t first_index) {
  return std::make_shared<const Region>(RegionParser(text, axes, first_index).whole());
}

}  // namespace wc
