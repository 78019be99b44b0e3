// Every term at a point is at most the free routes to it, and an error made there travels on only along
// routes that meet no other blocker. So if each point's sum is right to a share e of its free routes, a
// target is right to (k + 1) e of its own, with k blockers. A count far above that bound is good.
//
// The values are GMP's floats, whose exponents hold even the factorial of 4 * 10^18.
#include "engines/sparse/floats.hpp"

#include <mpfr.h>

#include <cmath>

#include "engines/sparse/sources.hpp"

namespace wc::sparse {
namespace {

constexpr int64_t kMostCheckpoints = 1 << 20;
// A table is built by one rounded product for each step, so this bounds its error too.
constexpr int kTableStepBits = 32;

// Every `stride`-th factorial is kept, or with a stride of 0, none.
struct FloatPlan {
  int64_t stride = 0;
  Cost cost;
};

FloatPlan float_plan(const Shape& shape, int64_t precision) {
  const double limbs = static_cast<double>(precision) / 64 + 1;
  const double value_bytes = 8 * limbs + 48;
  const double multiply = 2e-8 + 2e-9 * std::pow(limbs, 1.6);
  const double scale = 1e-8 + 1e-9 * limbs;
  const double factorials = 3 * (shape.multinomials() + shape.targets);
  const double bytes = sources_bytes(shape, value_bytes) + 1e3 * value_bytes;
  // MPFR keeps about as many Bernoulli numbers as the precision has limbs, each as long.
  const FloatPlan direct{
      0, {(factorials + 10 * limbs) * multiply * 100 * limbs, bytes + 64 * limbs * value_bytes}};
  if (shape.steps() >> kTableStepBits != 0) return direct;
  const auto steps = static_cast<double>(shape.steps());
  const double checkpoints =
      std::min({steps, std::sqrt(steps * factorials), 4 * kMostCheckpoints / limbs}) + 1;
  const double stride = std::floor(steps / checkpoints) + 1;
  const FloatPlan table{static_cast<int64_t>(stride),
                        {scale * steps + factorials * (4 * multiply + scale * stride / 2),
                         bytes + (checkpoints + 1) * value_bytes}};
  return table.cost.seconds < direct.cost.seconds ? table : direct;
}

class Mpfr {
 public:
  explicit Mpfr(int64_t precision) { mpfr_init2(value_, precision); }
  Mpfr(const Mpfr&) = delete;
  Mpfr& operator=(const Mpfr&) = delete;
  ~Mpfr() { mpfr_clear(value_); }
  mpfr_ptr get() { return value_; }

 private:
  mpfr_t value_;
};

// MPFR's own exponents are too narrow, so the logarithm is split into whole limbs and the rest.
mpf_class factorial_by_gamma(int64_t n, int64_t precision) {
  constexpr int64_t kWholeBits = 80;
  Mpfr limbs(precision + kWholeBits);
  Mpfr rest(precision + kWholeBits);
  mpfr_set_si(limbs.get(), n + 1, MPFR_RNDN);
  mpfr_lngamma(limbs.get(), limbs.get(), MPFR_RNDN);
  mpfr_const_log2(rest.get(), MPFR_RNDN);
  mpfr_div(limbs.get(), limbs.get(), rest.get(), MPFR_RNDN);
  mpfr_div_ui(limbs.get(), limbs.get(), 64, MPFR_RNDN);
  const int64_t whole = mpfr_get_si(limbs.get(), MPFR_RNDD);
  mpfr_sub_si(rest.get(), limbs.get(), whole, MPFR_RNDN);
  mpfr_mul_ui(rest.get(), rest.get(), 64, MPFR_RNDN);
  mpfr_exp2(rest.get(), rest.get(), MPFR_RNDN);
  mpf_class result(0, precision);
  mpfr_get_f(result.get_mpf_t(), rest.get(), MPFR_RNDN);
  constexpr int64_t kLimbsAtOnce = int64_t{1} << 56;
  for (int64_t left = whole; left > 0; left -= kLimbsAtOnce) result <<= 64 * std::min(left, kLimbsAtOnce);
  return result;
}

class FloatCounter {
 public:
  using Value = mpf_class;
  using Source = sparse::Source<mpf_class>;

  FloatCounter(const Shape& shape, int64_t precision, Context& context)
      : precision_(precision), stride_(float_plan(shape, precision).stride), context_(context) {
    if (stride_ == 0) return;
    checkpoints_.reserve(shape.steps() / stride_ + 1);
    checkpoints_.push_back(of(1));
    for (int64_t n = stride_; n <= shape.steps(); n += stride_) {
      context.poll();
      checkpoints_.push_back(checkpoints_.back());
      multiply_run(checkpoints_.back(), {n - stride_ + 1, n});
    }
  }

  [[nodiscard]] Value of(int n) const { return {n, static_cast<mp_bitcnt_t>(precision_)}; }
  static Value negated(const Value& value) { return -value; }

  void add_arrivals(Value& sum, std::span<const Source> sources, Cell point) const {
    Value over = of(0);
    Value under = of(0);
    for (const Source& source : sources) {
      const Cell way = source.way_to(point);
      if (way.z < 0) continue;
      context_.poll();
      over = source.strength;
      under = 1;
      multiply_factorial(over, way.row + way.col + way.z);
      for (const int64_t side : {way.row, way.col, way.z}) multiply_factorial(under, side);
      sum += over /= under;
    }
    // MPFR's caches belong to the thread, which may be about to end.
    if (stride_ == 0) mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE);
  }

 private:
  static void multiply_run(Value& value, Span run) {
    for (int64_t n = run.lo; n <= run.hi; n += 2)
      value *= static_cast<mp_limb_t>(n) * static_cast<mp_limb_t>(n < run.hi ? n + 1 : 1);
  }

  void multiply_factorial(Value& value, int64_t n) const {
    if (n < 2) return;
    if (stride_ == 0) {
      value *= factorial_by_gamma(n, precision_);
      return;
    }
    value *= checkpoints_[n / stride_];
    multiply_run(value, {n - n % stride_ + 1, n});
  }

  int64_t precision_;
  int64_t stride_;
  Context& context_;
  std::vector<mpf_class> checkpoints_;
};

}  // namespace

Cost floats_cost(const Shape& shape, int64_t precision) { return float_plan(shape, precision).cost; }

std::optional<std::vector<mpf_class>> count_by_floats(const Course& course, int64_t precision, Job& job) {
  const FloatCounter counter(course.shape, precision, job.context());
  std::vector<mpf_class> counts =
      sum_sources(course, counter, job, floats_cost(course.shape, precision).seconds);
  // The bits lost: the rounding of a term and of its four factorials, 2(k + 1) terms, and k + 1 points.
  const auto lost = static_cast<int64_t>(kTableStepBits + 8 + 2 * std::log2(course.shape.blockers + 1));
  constexpr int64_t kGoodBits = 60;
  const std::array start{FloatCounter::Source{0, 0, 0, counter.of(1)}};
  for (size_t i = 0; i < counts.size(); ++i) {
    if (!course.targets[i]) continue;
    mpf_class least = counter.of(0);
    counter.add_arrivals(least, start, course.points[*course.targets[i]].at);
    least >>= precision - lost - kGoodBits;
    if (counts[i] < least) return std::nullopt;
  }
  return counts;
}

}  // namespace wc::sparse
