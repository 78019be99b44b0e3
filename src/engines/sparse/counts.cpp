// Every route to a point makes each move equally often, so multiplicities are one factor at the end.
#include "engines/sparse/counts.hpp"

#include <flint/ulong_extras.h>

#include <cmath>

#include "engines/sparse/big_products.hpp"
#include "engines/sparse/exact.hpp"
#include "engines/sparse/floats.hpp"
#include "engines/sparse/modular.hpp"
#include "engines/sparse/sources.hpp"

namespace wc::sparse {
namespace {

// Work that would take over a day is refused.
constexpr double kMostSeconds = 86400;
// GMP ends the process at 2^37 bits, and its products take a few times their result.
constexpr double kMostExactBits = 0x1p34;
// The exponent of an Approx has 63 bits.
constexpr double kMostApproxBits = 0x1p63 * 0.99;

template <class Multiply>
void for_each_weight(const Course& course, Multiply multiply) {
  for (int axis = 0; axis < 3; ++axis) {
    for (size_t i = 0; course.shape.ways[axis] > 1 && i < course.targets.size(); ++i) {
      if (course.targets[i])
        multiply(i, course.shape.ways[axis], coordinate(course.points[*course.targets[i]].at, axis));
    }
  }
}

bool prefers_exact(const Shape& shape, int64_t precision, const Context& context) {
  const Cost exact = exact_cost(shape, context);
  return exact.seconds < floats_cost(shape, precision).seconds && is_affordable(exact, context);
}

// Raises the precision until the counts are proved good, or exact ones are cheaper.
std::vector<mpf_class> count_closely(const Course& course, Job& job) {
  Context& context = job.context();
  for (int64_t precision = kFirstPrecision;; precision *= 4) {
    const bool is_first = precision == kFirstPrecision;
    const bool exact = !(is_first && context.eager()) && prefers_exact(course.shape, precision, context);
    const Cost cost = exact ? exact_cost(course.shape, context) : floats_cost(course.shape, precision);
    if (cost.seconds > kMostSeconds) {
      over_limit(
          "--approx: among these closed cells, enough precision would take about {}; use --mod or a smaller "
          "board",
          spell_seconds(cost.seconds));
    }
    const Lease lease = context.reserve(is_first ? 0 : cost.bytes, "counting at a higher precision");
    if (exact) {
      std::vector<mpf_class> counts;
      for (const Integer& count : count_exactly(course, job)) counts.emplace_back(count, kFirstPrecision);
      return counts;
    }
    if (auto counts = count_by_floats(course, precision, job)) return std::move(*counts);
  }
}

}  // namespace

Cost cost_of(const Shape& shape, const ExactRing& /*ring*/, const Context& context) {
  const Cost cost = exact_cost(shape, context);
  const double weight = shape.weight_bits();
  return {cost.seconds + shape.targets * big_product_seconds(weight),
          cost.bytes + (shape.targets + 4) * weight / 4};
}

Cost cost_of(const Shape& shape, const ModularRing& ring, const Context& context) {
  Cost total;
  for (const PrimePower& factor : factors_of(ring.modulus)) {
    const Cost cost = best_recipe(shape, factor, context).cost;
    total = {total.seconds + cost.seconds, std::max(total.bytes, cost.bytes)};
  }
  // A word has at most 15 prime factors.
  return {total.seconds, total.bytes + sources_bytes(shape, 0) + 15 * 8 * shape.targets};
}

Cost cost_of(const Shape& shape, const ApproxRing& /*ring*/, const Context& context) {
  const Cost floats = floats_cost(shape, kFirstPrecision);
  if (!prefers_exact(shape, kFirstPrecision, context)) return floats;
  const Cost exact = exact_cost(shape, context);
  return {exact.seconds, exact.bytes + floats.bytes};
}

std::vector<Integer> count(const Course& course, const ExactRing& /*ring*/, Job& job) {
  if (const double bits = course.shape.bits() + course.shape.weight_bits(); bits > kMostExactBits) {
    over_limit("the exact count would have about {:.2g} digits, too many to hold; use --mod or --approx",
               bits * std::log10(2));
  }
  std::vector<Integer> counts = count_exactly(course, job);
  for_each_weight(course, [&](size_t i, uint64_t ways, int64_t times) {
    counts[i] *= power_in_pieces(ways, times, job.context());
  });
  return counts;
}

std::vector<uint64_t> count(const Course& course, const ModularRing& ring, Job& job) {
  const std::vector<PrimePower> factors = factors_of(ring.modulus);
  for (const PrimePower& factor : factors) {
    const double seconds = best_recipe(course.shape, factor, job.context()).cost.seconds;
    if (seconds <= kMostSeconds) continue;
    over_limit(
        "--mod: routes of {} moves would take about {} to count modulo the prime {}; use a modulus with "
        "smaller prime factors, fewer closed cells, a smaller board or --approx",
        course.shape.steps(), spell_seconds(seconds), factor.prime);
  }
  std::vector<uint64_t> counts(course.targets.size());
  Pulse pulse(job.context());
  for (const PrimePower& factor : factors) {
    std::vector<uint64_t> residues =
        count_by_recipe(course, factor, best_recipe(course.shape, factor, job.context()), job);
    for_each_weight(course, [&](size_t i, uint64_t ways, int64_t times) {
      residues[i] = factor.ring.multiply(residues[i], factor.power(ways, times));
    });
    if (factors.size() == 1) return residues;
    // This multiple of the other factors is 1 modulo this one.
    const uint64_t own = factor.ring.modulus.word();
    const uint64_t others = ring.modulus.word() / own;
    const uint64_t unit = others * n_invmod(others % own, own);
    for (size_t i = 0; i < counts.size(); ++i, pulse()) ring.add_times(counts[i], residues[i], unit);
  }
  return counts;
}

std::vector<Approx> count(const Course& course, const ApproxRing& /*ring*/, Job& job) {
  if (course.shape.bits() + course.shape.weight_bits() > kMostApproxBits) {
    over_limit("--approx: the count's exponent would not fit 63 bits; use --mod");
  }
  std::vector<mpf_class> counts = count_closely(course, job);
  for_each_weight(course, [&](size_t i, uint64_t ways, int64_t times) {
    mpf_class weight(mp_limb_t{ways}, kFirstPrecision);
    mpf_pow_ui(weight.get_mpf_t(), weight.get_mpf_t(), times);
    counts[i] *= weight;
  });
  std::vector<Approx> rounded(counts.size());
  for (size_t i = 0; i < counts.size(); ++i) {
    long exponent = 0;
    const double half = mpf_get_d_2exp(&exponent, counts[i].get_mpf_t());
    // A count of 1 may have come out just below it.
    if (half > 0)
      rounded[i] = exponent > 0 ? ApproxRing::from(half, exponent) : ApproxRing::from(uint64_t{1});
  }
  return rounded;
}

}  // namespace wc::sparse
