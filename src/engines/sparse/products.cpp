// Many runs of one length are multiplied up in one of three ways: in vector lanes, if the modulus is small;
// as values of the polynomial (x + 1)(x + 2)...(x + stride), if they are long; or else one by one.
#include "engines/sparse/products.hpp"

#include <flint/nmod.h>
#include <flint/nmod_poly.h>
#include <flint/ulong_extras.h>

#include "arith/prime_powers.hpp"
#include "base/workers.hpp"

namespace wc::sparse {
namespace {

enum class Multiplier { lanes, polynomial, plain };

// With shorter runs, evaluating the polynomial at a point costs more than the run.
constexpr int64_t kLeastPolynomialStride = 1 << 12;

Multiplier multiplier_for(const PrimePower& modulus, int64_t stride, int64_t blocks) {
  if (modulus.is_small_field_up_to(stride * blocks)) return Multiplier::lanes;
  const bool leaves_none_out = modulus.prime > static_cast<uint64_t>(stride * blocks);
  return leaves_none_out && stride >= kLeastPolynomialStride ? Multiplier::polynomial : Multiplier::plain;
}

}  // namespace

uint64_t PrimePower::power(uint64_t base, uint64_t times) const {
  uint64_t result = 1;
  for (; times > 0; times >>= 1, base = ring.multiply(base, base)) {
    if ((times & 1) != 0) result = ring.multiply(result, base);
  }
  return result;
}

uint64_t PrimePower::inverse(uint64_t value) const {
  // FLINT cannot hold 2^64. Its odd residues form a group of order 2^63.
  return ring.modulus.word() == 0 ? power(value, INT64_MAX) : n_invmod(ring.from(value), ring.modulus.word());
}

std::vector<PrimePower> factors_of(Modulus modulus) {
  const auto powers = prime_powers_of(modulus);
  std::vector<PrimePower> factors;
  factors.reserve(powers.size());
  for (const auto& power : powers) factors.push_back({power.prime, power.exponent, {power.modulus}});
  return factors;
}

uint32_t montgomery_factor(uint32_t modulus) {
  // Newton's iteration doubles the three bits that are right at first.
  uint32_t inverse = modulus;
  for (int i = 0; i < 4; ++i) inverse *= 2 - modulus * inverse;
  return -inverse;
}

uint64_t run_product(const PrimePower& modulus, Span run, Context& context) {
  if (run.empty()) return 1;
  Pulse pulse(context);
  uint64_t product = 1;
  // Factors gather in a word for as long as they fit, which spares most divisions.
  uint64_t gathered = 1;
  uint64_t phase = run.lo % modulus.prime;
  for (int64_t n = run.lo; n <= run.hi; ++n, phase = phase + 1 == modulus.prime ? 0 : phase + 1) {
    if (phase == 0) continue;
    const Uint128 more = Uint128{gathered} * static_cast<uint64_t>(n);
    if (more >> 64 != 0) {
      product = modulus.ring.multiply(product, gathered);
      pulse();
    }
    gathered = more >> 64 != 0 ? n : static_cast<uint64_t>(more);
  }
  return modulus.ring.multiply(product, gathered);
}

Cost block_products_cost(const PrimePower& modulus, int64_t stride, int64_t blocks) {
  const auto length = static_cast<double>(stride);
  const auto count = static_cast<double>(blocks);
  switch (multiplier_for(modulus, stride, blocks)) {
    case Multiplier::lanes: return {count * (0.2e-9 * length + kMultiplySeconds), 8 * count};
    // The tree of subproducts has a level for each bit of the stride. The memory allows for 64 threads.
    case Multiplier::polynomial:
      return {12e-6 * (count + length), 8 * count + 400 * std::min(64 * length, count + length)};
    default: return {count * (0.7 * length + 2) * kMultiplySeconds, 8 * count};
  }
}

std::vector<uint64_t> block_products(const PrimePower& modulus, int64_t stride, int64_t blocks, Job& job,
                                     bool threaded) {
  constexpr int64_t kFactorsAtOnce = 1 << 20;
  // A multiple of the runs that any target's kernel takes at once.
  constexpr int64_t kLeastBlocksAtOnce = 48;
  constexpr int kMostThreads = 64;
  Context& context = job.context();
  const ModularRing& ring = modulus.ring;
  const Multiplier multiplier = multiplier_for(modulus, stride, blocks);
  const double seconds = block_products_cost(modulus, stride, blocks).seconds;
  const uint64_t unscale = multiplier == Multiplier::lanes ? modulus.power(uint64_t{1} << 32, stride) : 1;
  nmod_t field{};
  std::vector<mp_limb_t> polynomial;
  if (multiplier == Multiplier::polynomial) {
    nmod_init(&field, ring.modulus.word());
    std::vector<mp_limb_t> roots(stride);
    for (int64_t i = 0; i < stride; ++i) roots[i] = ring.modulus.largest - i;
    polynomial.resize(stride + 1);
    _nmod_poly_product_roots_nmod_vec(polynomial.data(), roots.data(), stride, field);
  }
  // FLINT cannot be interrupted, and takes no longer for a place when it gets half as many as the degree.
  const int64_t at_once = multiplier == Multiplier::polynomial
                              ? stride / 2
                              : kLeastBlocksAtOnce * (kFactorsAtOnce / kLeastBlocksAtOnce / stride + 1);
  const int64_t items = (blocks + at_once - 1) / at_once;
  std::vector<uint64_t> products(blocks);
  const int threads = threaded ? std::min(context.threads_for(seconds), kMostThreads) : 1;
  parallel_for(context, threads, items, [&](int64_t item, int /*worker*/) {
    const int64_t first = item * at_once;
    const std::span<uint64_t> own(&products[first], std::min(at_once, blocks - first));
    const auto before = [&](size_t i) { return (first + static_cast<int64_t>(i)) * stride; };
    if (multiplier == Multiplier::lanes) {
      montgomery_products(context.simd(), ring.modulus.word(), before(0) + 1, stride, std::ssize(own),
                          own.data());
      for (uint64_t& product : own) product = ring.multiply(product, unscale);
    } else if (multiplier == Multiplier::polynomial) {
      std::vector<mp_limb_t> places(own.size());
      std::vector<mp_limb_t> values(own.size());
      for (size_t i = 0; i < own.size(); ++i) places[i] = before(i);
      _nmod_poly_evaluate_nmod_vec_fast(values.data(), polynomial.data(), stride + 1, places.data(),
                                        std::ssize(own), field);
      std::ranges::copy(values, own.begin());
    } else {
      for (size_t i = 0; i < own.size(); ++i)
        own[i] = run_product(modulus, {before(i) + 1, before(i + 1)}, context);
    }
    job.advance(seconds / static_cast<double>(items));
  });
  return products;
}

}  // namespace wc::sparse
