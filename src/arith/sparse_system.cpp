#include "arith/sparse_system.hpp"

#include <algorithm>

namespace wc {

std::optional<bool> SparseSystem::converges_by_sums() const {
  // Over one denominator the sums are of integers, which spares a gcd for each entry.
  constexpr size_t kMostCommonLimbs = 16;
  Integer common = 1;
  for (const Rational& value : values) {
    if (mpz_size(common.get_mpz_t()) <= kMostCommonLimbs) common = lcm(common, value.get_den());
  }
  const auto verdict = [&]<class Number>(const std::vector<Number>& terms,
                                         const Number& one) -> std::optional<bool> {
    for (const auto line : {&Entry::col, &Entry::row}) {
      std::vector<Number> sums(size);
      for (const Entry& entry : entries) sums[entry.*line] += terms[entry.value];
      const auto [least, most] = std::ranges::minmax_element(sums);
      if (*least >= one || *most <= one) return *least < one;
    }
    return {};
  };
  if (mpz_size(common.get_mpz_t()) > kMostCommonLimbs) return verdict(values, Rational(1));
  std::vector<Integer> numerators;
  for (const Rational& value : values) numerators.emplace_back(common / value.get_den() * value.get_num());
  return verdict(numerators, common);
}

}  // namespace wc
