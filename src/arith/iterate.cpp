// If g(M) v = 0 and x^t = w(x) modulo g, then M^t v = w(M) v. By Cayley and Hamilton, such a g has at most
// the degree of the vector's size. Its factors are found as in Wiedemann's method, from random blends of the
// entries.
#include "arith/iterate.hpp"

#include <algorithm>
#include <cmath>
#include <random>

#include "arith/find_recurrence.hpp"
#include "arith/rings.hpp"

namespace wc {
namespace {

using Residues = std::vector<uint64_t>;

// A recurrence that leaves this many terms to spare is worth checking.
constexpr int64_t kSpareTerms = 16;

// By Horner's rule.
Residues evaluate_on(const Residues& vector, const Polynomial& polynomial, const ResidueMap& map,
                     const ModularRing& ring, Pulse& pulse) {
  Residues sum(vector.size(), 0);
  for (size_t power = polynomial.size(); power-- > 0; pulse(std::ssize(sum))) {
    if (power + 1 < polynomial.size()) map(sum);
    for (size_t i = 0; i < sum.size(); ++i) ring.add_times(sum[i], vector[i], polynomial[power]);
  }
  return sum;
}

// Nothing if finding it would take about as long as `times` applications.
std::optional<Polynomial> annihilator_of(Residues rest, const ResidueMap& map, int64_t times, Modulus modulus,
                                         Context& context) {
  const ModularRing ring{modulus};
  const int64_t enough = 2 * std::ssize(rest);
  std::mt19937_64 random(rest.size());
  Pulse pulse(context);
  Polynomial known{1};
  for (int64_t wanted = std::min(2 * kSpareTerms, enough);
       std::ranges::any_of(rest, [](uint64_t entry) { return entry != 0; });) {
    Residues blend(rest.size());
    std::ranges::generate(blend, [&] { return ring.from(random()); });
    Residues power = rest;
    Polynomial terms;
    Polynomial factor;
    for (;; wanted = std::min(2 * wanted, enough)) {
      if (4 * wanted > times && !context.eager()) return {};
      for (; std::ssize(terms) < wanted; map(power), pulse(std::ssize(power))) {
        uint64_t& term = terms.emplace_back(0);
        for (size_t i = 0; i < power.size(); ++i) ring.add_times(term, power[i], blend[i]);
      }
      factor = find_recurrence(terms, modulus, context);
      if (wanted == enough || 2 * std::ssize(factor) + kSpareTerms <= wanted) break;
    }
    rest = evaluate_on(rest, factor, map, ring, pulse);
    known = multiply(known, factor, modulus);
    wanted = std::min(2 * wanted, enough);
  }
  return known;
}

}  // namespace

void iterate(const ResidueMap& map, int64_t times, Residues& vector, Modulus modulus, Context& context) {
  Pulse pulse(context);
  const std::optional<Polynomial> annihilator =
      times > 1 ? annihilator_of(vector, map, times, modulus, context) : std::nullopt;
  if (!annihilator) {
    for (; times > 0; --times, pulse(std::ssize(vector))) map(vector);
  } else if (annihilator->size() > 1) {
    vector = evaluate_on(vector, power_of_x(times, *annihilator, modulus, context), map, {modulus}, pulse);
  }
}

Work work_to_iterate(const Work& each, double times, double size, Modulus modulus) {
  if (times <= 8 * size) return times * each;
  return 5 * size * (each + size * kModularProduct) + 2 * work_to_find_recurrence(size, modulus) +
         std::log2(times) * (20 * kAllocation + 15 * size * std::log2(size + 2) * kModularProduct);
}

}  // namespace wc
