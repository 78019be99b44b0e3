#include "engines/sparse/big_products.hpp"

#include <flint/ulong_extras.h>

#include <bit>
#include <memory>
#include <utility>
#include <vector>

namespace wc::sparse {
namespace {

// Multiplies many words so that the two sides of each multiplication are alike, where GMP is quickest.
class BalancedProduct {
 public:
  explicit BalancedProduct(Context& context) : context_(context) {}

  void multiply_by(uint64_t factor) {
    constexpr size_t kWordsInALeaf = 32;
    leaf_ *= static_cast<unsigned long>(factor);
    if (words_of(leaf_) < kWordsInALeaf) return;
    parts_.push_back(std::exchange(leaf_, 1));
    while (parts_.size() > 1 && 3 * words_of(parts_.back()) > 2 * words_of(parts_.end()[-2])) join_last_two();
  }

  Integer finish() {
    parts_.push_back(std::move(leaf_));
    while (parts_.size() > 1) join_last_two();
    return std::move(parts_[0]);
  }

 private:
  static size_t words_of(const Integer& number) { return mpz_size(number.get_mpz_t()); }

  void join_last_two() {
    context_.poll();
    parts_.end()[-2] *= parts_.back();
    parts_.pop_back();
  }

  Context& context_;
  Integer leaf_ = 1;
  /// The longest first.
  std::vector<Integer> parts_;
};

template <class Visit>
void for_each_prime_up_to(uint64_t last, Context& context, Visit visit) {
  n_primes_t primes;
  n_primes_init(primes);
  const std::unique_ptr<n_primes_struct, void (*)(n_primes_struct*)> owner(primes, n_primes_clear);
  Pulse pulse(context);
  for (uint64_t prime = n_primes_next(primes); prime <= last; prime = n_primes_next(primes)) {
    pulse();
    visit(prime);
  }
}

// The binomial is top! / (shorter! (top - shorter)!). Small primes enter by Legendre's formula for those
// factorials. If the sides are alike, so do all primes. Otherwise the large ones are what is left of the
// numerator's last `shorter` factors when the small ones are sieved out.
Integer binomial_from_primes(uint64_t top, uint64_t shorter, bool sides_are_alike, Context& context) {
  const uint64_t longer = top - shorter;
  std::vector<uint64_t> factors;
  Pulse pulse(context);
  factors.reserve(sides_are_alike ? 0 : shorter);
  for (uint64_t n = longer + 1; !sides_are_alike && n <= top; ++n, pulse()) factors.push_back(n);
  BalancedProduct product(context);
  for_each_prime_up_to(sides_are_alike ? top : shorter, context, [&](uint64_t prime) {
    for (uint64_t n = top / prime, a = shorter / prime, b = longer / prime; n > 0;
         n /= prime, a /= prime, b /= prime) {
      if (n > a + b) product.multiply_by(prime);
    }
    for (uint64_t i = prime - 1 - longer % prime; i < factors.size(); i += prime, pulse()) {
      while (factors[i] % prime == 0) factors[i] /= prime;
    }
  });
  for (const uint64_t factor : factors) product.multiply_by(factor);
  return product.finish();
}

}  // namespace

Integer binomial(int64_t a, int64_t b, Context& context) {
  // GMP takes under 50 ms up to these sizes. When the sides are not alike, its time is quadratic.
  constexpr int64_t kQuickShorterSide = 4096;
  constexpr int64_t kQuickSumOfLikeSides = 1 << 21;
  const int64_t shorter = std::min(a, b);
  const bool sides_are_alike = shorter > (a + b) / 16;
  const bool is_quick = shorter <= kQuickShorterSide || (sides_are_alike && a + b <= kQuickSumOfLikeSides);
  if (!is_quick) return binomial_from_primes(a + b, shorter, sides_are_alike, context);
  Integer result;
  mpz_bin_uiui(result.get_mpz_t(), a + b, shorter);
  return result;
}

Integer power_in_pieces(uint64_t base, uint64_t times, Context& context) {
  const int twos = std::countr_zero(base);
  Integer power = 1;
  for (uint64_t bit = std::bit_floor(times); bit != 0; bit >>= 1) {
    context.poll();
    power *= power;
    if ((times & bit) != 0) power *= static_cast<unsigned long>(base >> twos);
  }
  return power << static_cast<mp_bitcnt_t>(twos * times);
}

}  // namespace wc::sparse
