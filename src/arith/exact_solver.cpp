#include "arith/exact_solver.hpp"

#include <flint/ulong_extras.h>

#include <map>

#include "arith/reconstruct.hpp"
#include "arith/rings.hpp"
#include "base/work.hpp"

namespace wc {
namespace {

constexpr int kLiftingBits = 61;
constexpr std::string_view kFractions =
    "the exact fractions of these cycles (--approx and --mod keep them small)";

}  // namespace

ExactSolver::ExactSolver(const SparseSystem& system)
    : system_(system), blocks_(system), scales_(system.size, 1) {
  for (const SparseSystem::Entry& entry : system.entries)
    scales_[entry.row] = lcm(scales_[entry.row], system.values[entry.value].get_den());
  std::vector<Integer> sizes = scales_;
  for (const SparseSystem::Entry& entry : system.entries) {
    const Rational& value = system.values[entry.value];
    sizes[entry.row] += entries_.emplace_back(scales_[entry.row] / value.get_den() * value.get_num());
  }
  for (const Integer& size : sizes) minor_bits_ += log2_of(ApproxRing::from(size)) + 1e-9;
}

double ExactSolver::bytes() const { return blocks_.bytes() + system_.size * (256 + minor_bits_); }

double ExactSolver::seconds() const {
  const double digits = 2 * minor_bits_ / kLiftingBits + 1;
  return ((blocks_.products_to_factor() + digits * (blocks_.products_to_solve() + system_.size * digits)) *
          kModularProduct)
      .seconds();
}

std::vector<Integer> ExactSolver::times(const std::vector<Integer>& x) const {
  std::vector<Integer> product(x.size());
  for (size_t row = 0; row < x.size(); ++row) product[row] = scales_[row] * x[row];
  for (size_t i = 0; i < entries_.size(); ++i)
    mpz_submul(product[system_.entries[i].row].get_mpz_t(), entries_[i].get_mpz_t(),
               x[system_.entries[i].col].get_mpz_t());
  return product;
}

// A minor that vanishes modulo more primes than could divide it is 0.
bool ExactSolver::factor(Context& context) {
  // A wide system has long fractions for sure, so it is refused before the work.
  if (blocks_.products_to_factor() > 64.0 * system_.size) std::ignore = context.reserve(bytes(), kFractions);
  lease_ = context.reserve(blocks_.bytes(), kFractions);
  std::map<size_t, double> bits_of_failures;
  for (prime_ = uint64_t{1} << kLiftingBits;;) {
    prime_ = n_nextprime(prime_, 1);
    const auto reduced = [&](const std::vector<Integer>& numbers) {
      std::vector<uint64_t> residues;
      residues.reserve(numbers.size());
      for (const Integer& number : numbers) residues.push_back(mpz_fdiv_ui(number.get_mpz_t(), prime_));
      return residues;
    };
    const std::optional<size_t> singular =
        blocks_.factor(reduced(scales_), reduced(entries_), prime_, context);
    if (!singular) return true;
    if ((bits_of_failures[*singular] += kLiftingBits) > minor_bits_) return false;
  }
}

// The series converges exactly when every leading minor is positive, and then a positive b has a positive
// solution.
bool ExactSolver::converges(Context& context) {
  const std::optional<bool> by_sums = system_.converges_by_sums();
  if (by_sums == false || !factor(context)) return false;
  if (by_sums) return true;
  std::vector<Rational> probe(system_.size, 1);
  solve(probe, context);
  return std::ranges::all_of(probe, [](const Rational& x) { return x > 0; });
}

void ExactSolver::solve(std::vector<Rational>& numbers, Context& context) const {
  Integer common = 1;
  for (const Rational& number : numbers) common = lcm(common, number.get_den());
  std::vector<Integer> wanted;
  for (size_t row = 0; row < numbers.size(); ++row)
    wanted.emplace_back(common / numbers[row].get_den() * numbers[row].get_num() * scales_[row]);
  std::vector<Integer> rest = wanted;
  std::vector<Integer> residues(numbers.size());
  std::vector<Integer> digits(numbers.size());
  std::vector<uint64_t> words(numbers.size());
  Integer modulus = 1;
  Lease lease;
  for (int64_t lifted = 1, next_try = 1;; ++lifted) {
    context.poll();
    context.resize(lease, system_.size * (256 + 4 * ExactRing::heap_bytes(modulus)), kFractions);
    for (size_t i = 0; i < words.size(); ++i) words[i] = mpz_fdiv_ui(rest[i].get_mpz_t(), prime_);
    blocks_.solve(words);
    for (size_t i = 0; i < words.size(); ++i) {
      digits[i] = words[i];
      mpz_addmul_ui(residues[i].get_mpz_t(), modulus.get_mpz_t(), words[i]);
    }
    modulus *= prime_;
    const std::vector<Integer> done = times(digits);
    for (size_t i = 0; i < words.size(); ++i)
      mpz_divexact_ui(rest[i].get_mpz_t(), (rest[i] -= done[i]).get_mpz_t(), prime_);
    if (lifted < next_try) continue;
    next_try += 1 + lifted / 4;
    const std::optional<Integer> denominator = common_denominator(residues, modulus, context);
    if (!denominator) continue;
    for (size_t i = 0; i < words.size(); ++i, context.poll()) {
      digits[i] = residues[i] * *denominator % modulus;
      if (2 * digits[i] > modulus) digits[i] -= modulus;
    }
    if (!std::ranges::equal(times(digits), wanted,
                            [&](const Integer& got, const Integer& b) { return got == b * *denominator; }))
      continue;
    for (size_t i = 0; i < words.size(); ++i, context.poll()) {
      numbers[i] = Rational(digits[i], *denominator * common);
      numbers[i].canonicalize();
    }
    return;
  }
}

}  // namespace wc
