#include "engines/sparse/exact.hpp"

#include <cmath>

#include "arith/crt.hpp"
#include "engines/sparse/big_products.hpp"
#include "engines/sparse/modular.hpp"
#include "engines/sparse/sources.hpp"

namespace wc::sparse {
namespace {

// With fewer steps, enough 31-bit primes pass their number.
constexpr int64_t kMostResidueSteps = 1 << 28;
constexpr int kResidueBits = 31;

struct IntegerCounter {
  using Value = Integer;
  using Source = sparse::Source<Integer>;

  static Value of(int n) { return n; }
  static Value negated(const Value& value) { return -value; }
  void add_arrivals(Value& sum, std::span<const Source> sources, Cell point) const {
    for (const Source& source : sources) {
      const Cell way = source.way_to(point);
      if (way.z < 0) continue;
      context.poll();
      Integer routes = binomial(way.row, way.col, context);
      if (way.z > 0) routes *= binomial(way.row + way.col, way.z, context);
      mpz_addmul(sum.get_mpz_t(), routes.get_mpz_t(), source.strength.get_mpz_t());
    }
  }

  Context& context;
};

PrimePower field_of(uint64_t prime) { return {prime, 1, {Modulus::of(prime)}}; }

Cost integers_cost(const Shape& shape, const Context& context) {
  // A long thin binomial is a quotient of products several times its size, and GMP wants scratch space.
  constexpr double kWorkingCopies = 32;
  const double bytes = shape.bits() / 8 + 32;
  const double seconds = big_product_seconds(shape.bits()) * (1 + shape.multinomials() / 2);
  const double threads =
      std::min<double>(context.threads_for(seconds), 1 + (shape.blockers + shape.targets) / 8);
  return {seconds, sources_bytes(shape, bytes) + threads * kWorkingCopies * bytes};
}

Cost residues_cost(const Shape& shape, const Context& context) {
  if (shape.steps() >= kMostResidueSteps) return {INFINITY, INFINITY};
  const double primes = shape.bits() / (kResidueBits - 1) + 2;
  const Cost each = field_tables_recipe(shape, field_of(INT32_MAX)).cost;
  const double seconds = primes * (each.seconds + 5e-6 + shape.targets * (3e-7 + 1e-9 * primes));
  return {seconds, context.threads_for(seconds) * (each.bytes + sources_bytes(shape, 0)) +
                       (primes + 8) * (32 * shape.targets + 64)};
}

bool prefers_residues(const Shape& shape, const Context& context) {
  const Cost residues = residues_cost(shape, context);
  return residues.seconds < integers_cost(shape, context).seconds && is_affordable(residues, context);
}

}  // namespace

double big_product_seconds(double bits) { return 1e-7 + 5e-9 * bits * std::pow(bits / 1e5, 0.3); }

std::vector<Integer> count_by_integers(const Course& course, Job& job) {
  return sum_sources(course, IntegerCounter{job.context()}, job,
                     integers_cost(course.shape, job.context()).seconds);
}

std::vector<Integer> count_by_residues(const Course& course, Job& job) {
  Context& context = job.context();
  const int threads = context.threads_for(residues_cost(course.shape, context).seconds);
  const auto residues = [&](uint64_t prime, Share /*share*/) {
    return count_by_field_tables(course, field_of(prime), job, false);
  };
  return by_residues({course.shape.bits(), kResidueBits, threads}, residues, context);
}

Cost exact_cost(const Shape& shape, const Context& context) {
  return prefers_residues(shape, context) ? residues_cost(shape, context) : integers_cost(shape, context);
}

std::vector<Integer> count_exactly(const Course& course, Job& job) {
  return prefers_residues(course.shape, job.context()) ? count_by_residues(course, job)
                                                       : count_by_integers(course, job);
}

}  // namespace wc::sparse
