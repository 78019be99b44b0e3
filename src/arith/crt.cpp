// FLINT joins the residues over a product tree: O(M(n) log n) for each number of n bits.
#include "arith/crt.hpp"

#include <flint/fmpz.h>
#include <flint/ulong_extras.h>

#include <cassert>
#include <cmath>

#include "base/workers.hpp"

namespace wc {
namespace {

class Joiner {
 public:
  explicit Joiner(const std::vector<uint64_t>& primes)
      : primes_(primes.begin(), primes.end() - 1), check_prime_(primes.back()) {
    fmpz_comb_init(tree_, primes_.data(), std::ssize(primes_));
    fmpz_comb_temp_init(scratch_, tree_);
    fmpz_init(value_);
  }
  Joiner(const Joiner&) = delete;
  Joiner& operator=(const Joiner&) = delete;
  ~Joiner() {
    fmpz_clear(value_);
    fmpz_comb_temp_clear(scratch_);
    fmpz_comb_clear(tree_);
  }

  /// False if the number does not have the last residue, which is that of the check prime.
  bool join(const std::vector<mp_limb_t>& residues, Integer& number) {
    fmpz_multi_CRT_ui(value_, residues.data(), tree_, scratch_, 0);
    fmpz_get_mpz(number.get_mpz_t(), value_);
    return mpz_fdiv_ui(number.get_mpz_t(), check_prime_) == residues.back();
  }

 private:
  std::vector<mp_limb_t> primes_;
  uint64_t check_prime_;
  fmpz_comb_t tree_{};
  fmpz_comb_temp_t scratch_{};
  fmpz_t value_{};
};

}  // namespace

std::vector<uint64_t> crt_primes(const ResiduePlan& plan, Context& context) {
  std::vector<uint64_t> primes;
  Pulse pulse(context);
  double bits = 0;
  for (uint64_t candidate = (uint64_t{1} << plan.prime_bits) - 1;; candidate -= 2, pulse(16)) {
    if (candidate < 3) over_limit("a count of {:.0f} bits is too large to join from residues", plan.bits);
    if (n_is_prime(candidate) == 0) continue;
    primes.push_back(candidate);
    // The spare bit covers the rounding of the logarithms.
    if (bits >= plan.bits + 1) return primes;
    bits += std::log2(static_cast<double>(candidate));
  }
}

std::optional<Integer> crt_join(const std::vector<uint64_t>& primes, const std::vector<uint64_t>& residues) {
  assert(primes.size() >= 2 && primes.size() == residues.size());
  Integer number;
  if (!Joiner(primes).join({residues.begin(), residues.end()}, number)) return {};
  return number;
}

std::vector<Integer> by_residues(const ResiduePlan& plan, const CountModulo& count, Context& context,
                                 Share share) {
  assert(plan.bits >= 0);
  const std::vector<uint64_t> primes = crt_primes(plan, context);
  const auto many = static_cast<double>(primes.size());
  std::vector<std::vector<uint64_t>> residues(primes.size());
  Lease lease;
  parallel_for(context, plan.threads, std::ssize(primes), [&](int64_t i, int /*worker*/) {
    residues[i] = count(primes[i], share.piece(static_cast<double>(i), many));
    if (i > 0) return;
    // Each number's residues, and then its digits.
    const double each = sizeof(Integer) + 32 + 8 * many + plan.bits / 8;
    lease = context.reserve(static_cast<double>(residues[0].size()) * each,
                            "the residues of the exact counts (--mod and --approx need none)");
  });
  std::vector<Integer> numbers(residues[0].size());
  Joiner joiner(primes);
  std::vector<mp_limb_t> own(primes.size());
  Pulse pulse(context);
  for (size_t n = 0; n < numbers.size(); ++n, pulse(8 * std::ssize(primes))) {
    for (size_t i = 0; i < primes.size(); ++i) own[i] = residues[i][n];
    if (!joiner.join(own, numbers[n]))
      throw Error(Error::Kind::mismatch,
                  "the residues of an exact count contradict each other; try another --method");
  }
  return numbers;
}

}  // namespace wc
