// The coefficients are unknowns, and each term gives a linear equation. Whether some order and degree have a
// solution is decided modulo a prime. The solution itself is joined from more primes, and checked exactly on
// every term.
#include "arith/guess.hpp"

#include <flint/nmod_mat.h>
#include <flint/ulong_extras.h>

#include <algorithm>
#include <memory>
#include <numeric>

#include "arith/reconstruct.hpp"
#include "arith/recurrences.hpp"
#include "arith/weights.hpp"
#include "model/geometry.hpp"

namespace wc {
namespace {

constexpr int64_t kMostUnknowns = 501;

struct Shape {
  int64_t order = 0;
  int64_t degree = 0;

  [[nodiscard]] int64_t unknowns() const { return (order + 1) * (degree + 1); }
  /// Those of a(n) come last, so a solution that has them is easy to tell.
  [[nodiscard]] int64_t column(int64_t back, int64_t power) const {
    return (order - back) * (degree + 1) + power;
  }
};

// The sequence modulo a prime.
class Image {
 public:
  /// It takes the next prime that divides no denominator.
  Image(const Sequence& sequence, uint64_t after, Context& context)
      : first_(sequence.first), context_(context) {
    while (terms_.size() < sequence.terms.size()) {
      ring_.modulus = Modulus::of(after = n_nextprime(after, 1));
      terms_.clear();
      Pulse pulse(context);
      for (const Rational& term : sequence.terms) {
        pulse(1 + static_cast<int64_t>(mpz_size(term.get_num_mpz_t())));
        if (const std::optional<uint64_t> residue = residue_of(term, ring_.modulus))
          terms_.push_back(*residue);
      }
    }
  }

  [[nodiscard]] uint64_t prime() const { return ring_.modulus.word(); }

  /// The coefficients up to the last that is not 0, which is 1 and belongs to a(n). Empty if there are none.
  [[nodiscard]] std::vector<uint64_t> solve(Shape shape) const {
    std::vector<int64_t> places(
        std::min(shape.unknowns() + kLeastSpareTerms, std::ssize(terms_) - shape.order));
    std::iota(places.begin(), places.end(), shape.order);
    // The equations that a solution fails are added, until it fails none.
    while (true) {
      std::vector<uint64_t> solution = solve_at(shape, places);
      const size_t known = places.size();
      for (int64_t place = shape.order;
           place < std::ssize(terms_) && !solution.empty() && places.size() < known + shape.unknowns();
           ++place) {
        context_.poll();
        const std::vector<uint64_t> row = equation(shape, place);
        uint64_t sum = 0;
        for (size_t i = 0; i < solution.size(); ++i) ring_.add_times(sum, row[i], solution[i]);
        if (sum != 0) places.push_back(place);
      }
      if (places.size() == known) return solution;
    }
  }

 private:
  [[nodiscard]] std::vector<uint64_t> equation(Shape shape, int64_t place) const {
    // The prime is larger than any index.
    const uint64_t n = (prime() + static_cast<uint64_t>(first_ + place)) % prime();
    std::vector<uint64_t> row(shape.unknowns());
    for (int64_t back = 0; back <= shape.order; ++back) {
      uint64_t entry = terms_[place - back];
      for (int64_t power = 0; power <= shape.degree; ++power, entry = ring_.multiply(entry, n))
        row[shape.column(back, power)] = entry;
    }
    return row;
  }

  [[nodiscard]] std::vector<uint64_t> solve_at(Shape shape, const std::vector<int64_t>& places) const {
    context_.poll();
    const Lease lease =
        context_.reserve(32.0 * static_cast<double>(std::ssize(places) * shape.unknowns()), "the equations");
    nmod_mat_t matrix;
    nmod_mat_init(matrix, std::ssize(places), shape.unknowns(), prime());
    const std::unique_ptr<nmod_mat_struct, void (*)(nmod_mat_struct*)> owner(matrix, nmod_mat_clear);
    for (int64_t row = 0; row < std::ssize(places); ++row)
      std::ranges::copy(equation(shape, places[row]), &nmod_mat_entry(matrix, row, 0));
    const int64_t rank = nmod_mat_rref(matrix);
    std::vector<int64_t> pivots;
    for (int64_t column = 0; column < shape.unknowns(); ++column) {
      if (std::ssize(pivots) < rank && nmod_mat_entry(matrix, std::ssize(pivots), column) != 0) {
        pivots.push_back(column);
      } else if (column >= shape.column(0, 0)) {
        std::vector<uint64_t> solution(column, 0);
        for (int64_t row = 0; row < std::ssize(pivots); ++row)
          ring_.subtract(solution[pivots[row]], nmod_mat_entry(matrix, row, column));
        solution.push_back(1);
        return solution;
      }
    }
    return {};
  }

  int64_t first_;
  Context& context_;
  ModularRing ring_{};
  std::vector<uint64_t> terms_;
};

std::optional<Recurrence> read_off(Shape shape, const std::vector<Integer>& residues, const Integer& modulus,
                                   Context& context) {
  const std::optional<Integer> denominator = common_denominator(residues, modulus, context);
  if (!denominator) return {};
  Recurrence found{shape.order, shape.degree,
                   std::vector(shape.order + 1, std::vector<Integer>(shape.degree + 1))};
  for (int64_t column = 0; column < std::ssize(residues); ++column) {
    Integer& value =
        found.coefficients[shape.order - column / (shape.degree + 1)][column % (shape.degree + 1)];
    value = residues[column] * *denominator % modulus;
    if (2 * value > modulus) value -= modulus;
  }
  return found;
}

bool fits(const Recurrence& recurrence, const Sequence& sequence, Context& context) {
  for (int64_t place = recurrence.order; place < std::ssize(sequence.terms); ++place, context.poll()) {
    const int64_t n = sequence.first + place;
    if (value_at(recurrence.coefficients[0], n) * sequence.terms[place] +
            sum_of_earlier_terms(recurrence, std::span(sequence.terms).first(place), n) !=
        0)
      return false;
  }
  return true;
}

std::optional<Recurrence> exact_solution(Shape shape, const Sequence& sequence, uint64_t prime,
                                         Context& context) {
  std::vector<Integer> residues;
  Integer modulus = 1;
  for (int64_t primes = 1;; ++primes) {
    const Image image(sequence, prime, context);
    prime = image.prime();
    const std::vector<uint64_t> solution = image.solve(shape);
    if (solution.empty()) return {};
    // A prime that happens to divide a determinant gives too short a solution.
    if (solution.size() < residues.size()) continue;
    if (solution.size() > residues.size()) residues.assign(solution.size(), 0), modulus = 1;
    const ModularRing ring{Modulus::of(prime)};
    const uint64_t inverse = n_invmod(mpz_fdiv_ui(modulus.get_mpz_t(), prime), prime);
    for (size_t i = 0; i < residues.size(); ++i) {
      uint64_t gap = solution[i];
      ring.subtract(gap, mpz_fdiv_ui(residues[i].get_mpz_t(), prime));
      residues[i] += modulus * ring.multiply(gap, inverse);
    }
    modulus *= prime;
    std::optional<Recurrence> found =
        (primes & (primes - 1)) == 0 ? read_off(shape, residues, modulus, context) : std::nullopt;
    if (found && fits(*found, sequence, context)) return found;
  }
}

// Polynomials can excuse a few stray terms by their roots, and zeros fit any polynomials. Neither confirms
// anything.
int64_t spare_terms(const Recurrence& recurrence, const Sequence& sequence) {
  int64_t equations = 0;
  int64_t since_a_root = 0;
  for (int64_t place = recurrence.order; place < std::ssize(sequence.terms); ++place) {
    const auto read = std::span(sequence.terms).subspan(place - recurrence.order, recurrence.order + 1);
    if (recurrence.degree > 0 && std::ranges::all_of(read, [](const Rational& term) { return term == 0; }))
      continue;
    ++equations;
    since_a_root = value_at(recurrence.coefficients[0], sequence.first + place) == 0 ? 0 : since_a_root + 1;
  }
  return std::min(equations - (Shape{recurrence.order, recurrence.degree}.unknowns() - 1), since_a_root);
}

}  // namespace

int64_t highest_order_tried(int64_t terms, int64_t degree) {
  const int64_t by_terms = (terms - kLeastSpareTerms - degree) / (degree + 2);
  return degree > kHighestGuessedDegree
             ? 0
             : std::max<int64_t>(0, std::min(by_terms, kMostUnknowns / (degree + 1) - 1));
}

std::optional<Recurrence> guess_recurrence(const Sequence& sequence, Context& context) {
  if (sequence.terms.empty()) return {};
  if (sequence.first < -kFar || sequence.first > kFar)
    bad_input("the first index must be between -10^18 and 10^18");
  const Image image(sequence, uint64_t{1} << 62, context);
  std::optional<Recurrence> best;
  int64_t most_unknowns = kMostUnknowns;
  for (int64_t degree = 0; degree <= kHighestGuessedDegree; ++degree) {
    // An order that has a solution is followed only by orders that have one too.
    Span orders{1, std::min(highest_order_tried(std::ssize(sequence.terms), degree),
                            most_unknowns / (degree + 1) - 1)};
    if (orders.empty() || image.solve({orders.hi, degree}).empty()) continue;
    while (orders.lo < orders.hi) {
      const int64_t middle = std::midpoint(orders.lo, orders.hi);
      image.solve({middle, degree}).empty() ? orders.lo = middle + 1 : orders.hi = middle;
    }
    const Shape shape{orders.hi, degree};
    std::optional<Recurrence> found = exact_solution(shape, sequence, image.prime(), context);
    if (!found || (found->confirmed = spare_terms(*found, sequence)) < kLeastSpareTerms) continue;
    best = std::move(found);
    most_unknowns = shape.unknowns() - 1;
  }
  if (best) best->growth = growth_of(*best, context);
  return best;
}

}  // namespace wc
