// The common case: a prime of 31 bits at most, larger than the number of steps.
//
// The tables hold n! / R^n and R^n / n!, with R = 2^32. Each entry is then one Montgomery product from its
// neighbour, and the powers of R cancel in a multinomial. A term is the product of four 32-bit numbers, so
// terms are added up in 192 bits and reduced once for each point.
#include "base/buffer.hpp"
#include "engines/sparse/modular.hpp"
#include "engines/sparse/sources.hpp"

namespace wc::sparse {
namespace {

// Blocks are filled a few at once, to hide the latency of a product. Their length is no power of two,
// which would put all of them in one set of the cache.
constexpr int64_t kBlocksAtOnce = 4;
constexpr int64_t kLongestBlock = 1000;
constexpr double kEntrySeconds = 3e-9;
// Look-ups are scattered, so the time goes on waiting for memory. This many are asked for in advance.
constexpr size_t kLookAhead = 40;
// Tables this short stay in the nearer caches, where asking in advance only costs.
constexpr size_t kCachedEntries = 1 << 19;

int64_t block_length(const Shape& shape) { return std::min(kLongestBlock, shape.steps() / 48 + 1); }
// An image behind the wall is farther from a point than the course's sides are long.
int64_t last_inverse(const Shape& shape) { return shape.wall ? shape.steps() : shape.longest_side(); }

class FieldTables {
 public:
  using Value = uint32_t;
  using Source = sparse::Source<uint32_t, int32_t>;

  FieldTables(const Shape& shape, const PrimePower& modulus, Job& job, bool threaded)
      : ring_(modulus.ring), is_flat_(shape.far.z == 0), stride_(block_length(shape)) {
    // Each block starts from a known entry, which only the whole blocks before it decide.
    const int64_t whole = shape.steps() / stride_;
    const std::vector<uint64_t> products = block_products(modulus, stride_, whole, job, threaded);
    const uint64_t scale = modulus.inverse(modulus.power(uint64_t{1} << 32, stride_));
    std::vector<uint32_t> firsts(whole + 1, 1);
    for (int64_t i = 0; i < whole; ++i)
      firsts[i + 1] = ring_.multiply(firsts[i], ring_.multiply(products[i], scale));
    fill<true>(factorials_, firsts, job, threaded);

    // The inverses run down from the end of each whole block. The few entries after those run down alone.
    const int64_t last = last_inverse(shape);
    const int64_t blocks = last / stride_;
    std::vector<uint32_t> lasts(blocks + 1, modulus.inverse(firsts[blocks]));
    for (int64_t i = blocks; i > 0; --i)
      lasts[i - 1] = ring_.multiply(lasts[i], ring_.multiply(products[i - 1], scale));
    lasts.erase(lasts.begin());
    fill<false>(inverses_, lasts, job, threaded);
    inverses_[last] = modulus.inverse(factorials_[last]);
    for (int64_t n = last; n > blocks * stride_; --n) inverses_[n - 1] = times(inverses_[n], n);
  }

  static Value of(int n) { return n; }
  [[nodiscard]] Value negated(Value value) const { return ring_.modulus.word() - value; }

  void add_arrivals(Value& sum, std::span<const Source> sources, Cell point) const {
    const uint32_t* factorials = factorials_.data();
    const uint32_t* inverses = inverses_.data();
    Uint128 low = sum;
    uint64_t carries = 0;
    const auto add = [&](Uint128 term) { carries += __builtin_add_overflow(low, term, &low) ? 1 : 0; };
    if (is_flat_) {
      const auto term = [&](size_t i) __attribute__((always_inline)) {
        const int64_t rows = point.row - sources[i].row;
        const int64_t cols = point.col - sources[i].col;
        return Uint128{uint64_t{sources[i].strength} * factorials[rows + cols]} *
               (uint64_t{inverses[rows]} * inverses[cols]);
      };
      size_t i = 0;
      if (factorials_.size() <= kCachedEntries) {
        // Entry n is below the modulus plus n, so here a term is below 2^125, and four cannot overflow.
        for (; i + 4 <= sources.size(); i += 4) add(term(i) + term(i + 1) + term(i + 2) + term(i + 3));
      }
      for (; i + kLookAhead < sources.size(); ++i) {
        const Cell way = sources[i + kLookAhead].way_to(point);
        __builtin_prefetch(factorials + way.row + way.col, 0, 2);
        __builtin_prefetch(inverses + way.row, 0, 2);
        __builtin_prefetch(inverses + way.col, 0, 2);
        add(term(i));
      }
      for (; i < sources.size(); ++i) add(term(i));
    } else {
      for (const Source& source : sources) {
        const Cell way = source.way_to(point);
        if (way.z < 0) continue;
        const uint64_t deep = uint64_t{source.strength} * inverses[way.z] % ring_.modulus.word();
        add(Uint128{deep * factorials[way.row + way.col + way.z]} *
            (uint64_t{inverses[way.row]} * inverses[way.col]));
      }
    }
    const uint64_t modulus = ring_.modulus.word();
    const Uint128 high = (Uint128{carries} << 64 | low >> 64) % modulus;
    sum = (high << 64 | static_cast<uint64_t>(low)) % modulus;
  }

 private:
  [[nodiscard]] uint32_t times(uint32_t value, uint32_t n) const {
    return (uint64_t{value} * n + uint64_t{value * (n * factor_)} * ring_.modulus.word()) >> 32;
  }

  // `seeds` holds each block's first entry if `kUp`, else the one after its last. One more block is left
  // free.
  template <bool kUp>
  void fill(Buffer<uint32_t>& table, const std::vector<uint32_t>& seeds, Job& job, bool threaded) const {
    constexpr int64_t kGroupsAtOnce = 128;
    const int64_t groups = (std::ssize(seeds) + kBlocksAtOnce - 1) / kBlocksAtOnce;
    const int64_t items = (groups + kGroupsAtOnce - 1) / kGroupsAtOnce;
    table.resize((groups * kBlocksAtOnce + 1) * stride_);
    const double seconds = kEntrySeconds * static_cast<double>(table.size());
    const auto fill_item = [&](int64_t item, int /*worker*/) {
      for (int64_t group = item * kGroupsAtOnce; group < std::min(groups, (item + 1) * kGroupsAtOnce);
           ++group) {
        fill_group<kUp>(table.data(), seeds, group * kBlocksAtOnce);
      }
      job.advance(seconds / static_cast<double>(items));
    };
    parallel_for(job.context(), threaded ? job.context().threads_for(seconds) : 1, items, fill_item);
  }

  template <bool kUp>
  void fill_group(uint32_t* __restrict table, const std::vector<uint32_t>& seeds, int64_t block) const {
    uint32_t values[kBlocksAtOnce];
    for (int64_t i = 0; i < kBlocksAtOnce; ++i)
      values[i] = block + i < std::ssize(seeds) ? seeds[block + i] : 0;
    for (int64_t step = 0; step < stride_; ++step) {
#pragma GCC unroll 4
      for (int64_t i = 0; i < kBlocksAtOnce; ++i) {
        const int64_t n = (block + i) * stride_ + (kUp ? step : stride_ - 1 - step);
        const uint32_t next = times(values[i], n + 1);
        table[n] = kUp ? values[i] : next;
        values[i] = next;
      }
    }
  }

  ModularRing ring_;
  uint32_t factor_ = montgomery_factor(ring_.modulus.word());
  bool is_flat_;
  int64_t stride_;
  Buffer<uint32_t> factorials_;
  Buffer<uint32_t> inverses_;
};

}  // namespace

Recipe field_tables_recipe(const Shape& shape, const PrimePower& modulus) {
  const int64_t stride = block_length(shape);
  const auto entries =
      static_cast<double>(shape.steps() + last_inverse(shape) + 2 * (kBlocksAtOnce + 2) * stride);
  // Look-ups slow down as the tables outgrow each level of the cache.
  const double each = (entries < 3e4 ? 1.4e-9 : entries < 4e6 ? 2.4e-9 : 8e-9) + (shape.far.z > 0 ? 6e-9 : 0);
  const Cost products = block_products_cost(modulus, stride, shape.steps() / stride);
  const double fixed = 3e-6 + 60e-9 * (shape.blockers + shape.targets);
  return {Recipe::Kind::field_tables,
          {fixed + products.seconds + kEntrySeconds * entries + each * shape.multinomials(),
           2 * products.bytes + 4 * entries},
          each};
}

std::vector<uint64_t> count_by_field_tables(const Course& course, const PrimePower& modulus, Job& job,
                                            bool threaded) {
  const FieldTables tables(course.shape, modulus, job, threaded);
  const double seconds =
      field_tables_recipe(course.shape, modulus).seconds_each * course.shape.multinomials();
  const std::vector<uint32_t> counts = sum_sources(course, tables, job, seconds, threaded);
  return {counts.begin(), counts.end()};
}

}  // namespace wc::sparse
