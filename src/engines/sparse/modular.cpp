// Modulo p^e a factorial has no inverse once it reaches p. So each is kept as a power of p times a unit:
// n! is the units up to n, times p^(n/p), times (n/p)!. Sums are kept as fractions of units, so that a
// point costs one inversion.
#include "engines/sparse/modular.hpp"

#include <cmath>

#include "engines/sparse/sources.hpp"
#include "engines/sparse/unit_products.hpp"

namespace wc::sparse {
namespace {

// Larger tables miss the cache so often that multiplying up from a checkpoint is as fast.
constexpr int64_t kLongestTable = 1 << 25;
// Keeps a step of the products' polynomial, which cannot be interrupted, under a second.
constexpr int64_t kLongestStride = 1 << 16;

class PrimePowerCounter {
 public:
  using Value = uint64_t;
  using Source = sparse::Source<uint64_t>;

  PrimePowerCounter(const Shape& shape, const PrimePower& modulus, const Recipe& recipe, Job& job)
      : modulus_(modulus), ring_(modulus.ring), recipe_(recipe), context_(job.context()) {
    for (int i = 0; i < modulus.exponent; ++i) powers_.push_back(modulus.power(modulus.prime, i));
    if (recipe.kind == Recipe::Kind::whole_table) {
      Pulse pulse(context_);
      table_.reserve(shape.steps() + 1);
      table_.emplace_back();
      for (int64_t n = 1; n <= shape.steps(); ++n, pulse()) table_.push_back(times(table_.back(), n));
    } else if (recipe.kind != Recipe::Kind::short_sides) {
      units_.emplace(modulus, shape.steps(), recipe, job);
    }
  }

  static Value of(int n) { return n; }
  [[nodiscard]] Value negated(Value value) const { return value == 0 ? 0 : ring_.modulus.word() - value; }

  void add_arrivals(Value& sum, std::span<const Source> sources, Cell point) const {
    const auto work = static_cast<int64_t>(std::min(recipe_.seconds_each, 1.0) / 1e-7) + 1;
    Pulse pulse(context_);
    uint64_t denominator = 1;
    for (const Source& source : sources) {
      const Cell way = source.way_to(point);
      if (way.z < 0 || source.strength == 0) continue;
      pulse(work);
      const int64_t steps = way.row + way.col + way.z;
      const int64_t carries = primes_in(steps) - primes_in(way.row) - primes_in(way.col) - primes_in(way.z);
      if (carries >= modulus_.exponent) continue;
      auto [over, under] = units_of(way);
      if (carries > 0) over = ring_.multiply(over, powers_[carries]);
      sum = ring_.multiply(sum, under);
      ring_.add(sum, ring_.multiply(ring_.multiply(over, source.strength), denominator));
      denominator = ring_.multiply(denominator, under);
    }
    sum = ring_.multiply(sum, modulus_.inverse(denominator));
  }

 private:
  struct Split {
    uint64_t unit = 1;
    int64_t primes = 0;
  };

  [[nodiscard]] Split times(Split value, uint64_t n) const {
    for (; n >= modulus_.prime && n % modulus_.prime == 0; n /= modulus_.prime) ++value.primes;
    return {ring_.multiply(value.unit, n), value.primes};
  }

  // How often the prime divides n!.
  [[nodiscard]] int64_t primes_in(uint64_t n) const {
    if (n < modulus_.prime) return 0;
    if (!table_.empty()) return table_[n].primes;
    uint64_t count = 0;
    while (n >= modulus_.prime) count += n /= modulus_.prime;
    return static_cast<int64_t>(count);
  }

  // The unit of the product of a run. With a table, the run starts at 1.
  [[nodiscard]] uint64_t unit_of(Span run) const {
    if (!table_.empty()) return table_[run.hi].unit;
    uint64_t unit = 1;
    for (uint64_t before = run.lo - 1, last = run.hi; before < last;
         before /= modulus_.prime, last /= modulus_.prime) {
      const Span rest{static_cast<int64_t>(before) + 1, static_cast<int64_t>(last)};
      unit = ring_.multiply(unit, units_ ? units_->up_to(rest.hi) : run_product(modulus_, rest, context_));
    }
    return unit;
  }

  // The units of a multinomial's numerator and denominator.
  [[nodiscard]] std::pair<uint64_t, uint64_t> units_of(Cell way) const {
    const int64_t steps = way.row + way.col + way.z;
    if (recipe_.kind == Recipe::Kind::short_sides) {
      std::array sides{way.row, way.col, way.z};
      std::ranges::sort(sides);
      return {unit_of({sides[2] + 1, steps}), ring_.multiply(unit_of({1, sides[0]}), unit_of({1, sides[1]}))};
    }
    const uint64_t flat = ring_.multiply(unit_of({1, way.row}), unit_of({1, way.col}));
    return {unit_of({1, steps}), way.z == 0 ? flat : ring_.multiply(flat, unit_of({1, way.z}))};
  }

  PrimePower modulus_;
  ModularRing ring_;
  Recipe recipe_;
  Context& context_;
  std::vector<uint64_t> powers_;
  Buffer<Split> table_;
  std::optional<UnitProducts> units_;
};

}  // namespace

std::vector<Recipe> recipes_for(const Shape& shape, const PrimePower& modulus) {
  using Kind = Recipe::Kind;
  const auto steps = static_cast<double>(shape.steps());
  const auto prime = static_cast<double>(modulus.prime);
  const double digits = std::floor(std::log(steps + 1) / std::log(prime)) + 1;
  const double look_ups = digits * (shape.far.z > 0 ? 4 : 3);
  std::vector<Recipe> recipes;
  // Besides its own multiplications, each multinomial takes five, and each point an inversion or two.
  const auto add = [&](Kind kind, Cost setup, double multiplications, int64_t stride = 1) {
    const double each = (5 + multiplications) * kMultiplySeconds;
    const double seconds =
        setup.seconds + each * shape.multinomials() + 4e-7 * (shape.blockers + shape.targets);
    recipes.push_back({kind, {seconds, setup.bytes}, each, stride});
  };
  add(Kind::short_sides, {}, 2 * look_ups + 2 * static_cast<double>(shape.steps() - shape.longest_side()));
  if (modulus.is_small_field_up_to(shape.steps())) recipes.push_back(field_tables_recipe(shape, modulus));
  if (shape.steps() < kLongestTable)
    add(Kind::whole_table, {2 * kMultiplySeconds * steps, 16 * (steps + 1)}, steps < 1e6 ? 0 : 10);
  const int64_t reach = UnitProducts::reach(modulus, shape.steps());
  for (int64_t stride = 1; stride <= std::min(kLongestStride, std::max<int64_t>(reach, 1)); stride *= 4) {
    const int64_t blocks = reach / stride;
    Cost setup = block_products_cost(modulus, stride, blocks);
    setup.seconds += kMultiplySeconds * static_cast<double>(blocks);
    add(Kind::checkpoints, setup, look_ups * (4 + 0.35 * static_cast<double>(stride)), stride);
  }
  if (modulus.exponent > 1) {
    const double terms = modulus.exponent;
    const double levels = std::log2(static_cast<double>(reach) + 2);
    add(Kind::doubling, {kMultiplySeconds * terms * (2 * prime + 5 * terms * levels), 8 * terms * levels},
        look_ups * (4 + prime / 2 + terms * levels / 8), static_cast<int64_t>(modulus.prime));
  }
  return recipes;
}

Recipe best_recipe(const Shape& shape, const PrimePower& modulus, const Context& context) {
  return std::ranges::min(recipes_for(shape, modulus), {}, [&](const Recipe& recipe) {
    return std::pair(recipe.cost.bytes > 0 && !is_affordable(recipe.cost, context), recipe.cost.seconds);
  });
}

std::vector<uint64_t> count_by_recipe(const Course& course, const PrimePower& modulus, const Recipe& recipe,
                                      Job& job) {
  if (recipe.kind == Recipe::Kind::field_tables) return count_by_field_tables(course, modulus, job, true);
  const PrimePowerCounter counter(course.shape, modulus, recipe, job);
  return sum_sources(course, counter, job, recipe.seconds_each * course.shape.multinomials());
}

}  // namespace wc::sparse
