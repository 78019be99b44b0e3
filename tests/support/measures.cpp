#include "support/measures.hpp"

#include <cmath>

namespace wc::test {
namespace {

Fraction whole(const Formula& formula, bool is_local) {
  return {"(" + formula.text + ")",
          [formula](const Trail& trail, size_t t, int64_t) { return Rational(formula.number(trail, t)); },
          is_local};
}

Fraction fixed(const std::string& text, const Rational& value) {
  return {text, [value](const Trail&, size_t, int64_t) { return value; }, true};
}

template <class Operation>
Fraction joined_by(const std::string& sign, const Fraction& a, const Fraction& b, Operation operation) {
  return {"(" + a.text + sign + b.text + ")",
          [=](const Trail& trail, size_t t, int64_t choices) {
            return Rational(operation(a.value(trail, t, choices), b.value(trail, t, choices)));
          },
          a.is_local && b.is_local};
}

Fraction random_constant(Random& random) {
  return random.pick({fixed("(1/2)", {1, 2}), fixed("0.25", {1, 4}), fixed("(1/3)", {1, 3}), fixed("2", 2),
                      fixed("1e-1", {1, 10}), fixed("3^-2", {1, 9})});
}

Formula local_term(Random& random, Vocabulary words) {
  words.reads_route = false;
  words.counters = 0;
  Formula on_cell = random_number(random, words, 1);
  if (random.one_in(2)) return on_cell;
  const Formula on_move = named(words, random.pick({"dr", "dc", "prev.r", "prev.c"}));
  return random.one_in(2) ? on_move : applied("+", on_cell, on_move);
}

Fraction random_term(Random& random, const Vocabulary& words) {
  if (random.one_in(3))
    return whole(random.one_in(2) ? random_number(random, words, 2) : random_condition(random, words, 1),
                 false);
  return whole(local_term(random, words), true);
}

}  // namespace

Fraction random_weight(Random& random, const Vocabulary& words, bool may_be_negative) {
  const Fraction even{"1/choices", [](const Trail&, size_t, int64_t choices) { return Rational(1, choices); },
                      true};
  const int64_t kind = random.between(0, 7);
  if (kind <= 1) return kind == 0 ? random_constant(random) : even;
  const Fraction term = random_term(random, words);
  const int64_t least = random.pick({0, 1, 1, may_be_negative ? -1 : 1});
  Fraction small{fmt::format("({} % 3 + {})", term.text, least),
                 [=](const Trail& trail, size_t t, int64_t) {
                   return Rational((term.value(trail, t, 0).get_num() % 3 + 3) % 3 + least);
                 },
                 term.is_local};
  if (kind == 2) return small;
  if (kind <= 4) return joined_by(" / ", small, fixed("7", 7), std::divides());
  if (kind == 5) return joined_by(" * ", small, even, std::multiplies());
  if (kind == 6) {
    return {"0.5 ^ " + small.text,
            [=](const Trail& trail, size_t t, int64_t) {
              return Rational(std::ldexp(1, -static_cast<int>(small.value(trail, t, 0).get_d())));
            },
            small.is_local};
  }
  const Fraction yes = random_constant(random);
  const Fraction no = random_constant(random);
  return {yes.text + " if " + term.text + " else " + no.text,
          [=](const Trail& trail, size_t t, int64_t) {
            return (term.value(trail, t, 0) != 0 ? yes : no).value(trail, t, 0);
          },
          term.is_local};
}

Fraction random_statistic(Random& random, const Vocabulary& words, bool is_whole) {
  const auto random_sum = [&] {
    if (random.one_in(3)) return whole(named(words, "t"), true);
    const Fraction term = is_whole || !random.one_in(4)
                              ? random_term(random, words)
                              : joined_by(" / ", random_term(random, words), fixed("3", 3), std::divides());
    return Fraction{"sum(" + term.text + ")",
                    [term](const Trail& trail, size_t t, int64_t) {
                      Rational sum;
                      for (size_t k = 0; k <= t; ++k) sum += term.value(trail, k, 0);
                      return sum;
                    },
                    term.is_local};
  };
  const int64_t kind = random.between(0, 7);
  if (kind <= 3) return random_sum();
  Fraction statistic = random_term(random, words);
  if (kind == 5) statistic = joined_by(" - ", random_sum(), statistic, std::minus());
  if (kind >= 6) {
    statistic = joined_by(" * ", random_sum(), is_whole ? fixed("-2", -2) : random_constant(random),
                          std::multiplies());
    statistic = joined_by(" + ", statistic, kind == 6 ? fixed("3", 3) : random_sum(), std::plus());
  }
  statistic.is_local = false;
  return statistic;
}

std::optional<Count> count_in(const Arithmetic& arithmetic, const Rational& value) {
  if (arithmetic.is_exact()) return Count::of_fraction(value);
  if (arithmetic.is_approx()) return Count(Count::of_fraction(value).approx());
  const Integer modulus = arithmetic.modulus.integer();
  Integer inverse;
  if (modulus > 1 && mpz_invert(inverse.get_mpz_t(), value.get_den_mpz_t(), modulus.get_mpz_t()) == 0)
    return {};
  return Count(Integer((value.get_num() * inverse % modulus + modulus) % modulus));
}

}  // namespace wc::test
