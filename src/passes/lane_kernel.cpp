// One loop serves every arithmetic: it needs only to load, add, mask and store a vector of counts.
#include "passes/lane_kernel.hpp"

#include <bit>
#include <cstring>

#include "base/simd.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "passes/lane_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "passes/lane_products-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wc::lanes::HWY_NAMESPACE {

// A small array of vectors stays in registers only if every loop over it is unrolled.
#define WAYCOUNT_UNROLL _Pragma("GCC unroll 4")

template <class Ops>
constexpr int64_t kLanes = hn::MaxLanes(typename Ops::Tag());

template <class Ops>
constexpr bool kHoldsFloats = std::is_same_v<Ops, Floats> || std::is_same_v<Ops, Doubles>;

// Four vectors at once hide the cost of the loop over the terms.
template <class Ops>
constexpr int64_t kVectors = std::min<int64_t>(sizeof(typename Ops::Value) > 8 ? 2 : 4, 32 / kLanes<Ops>);

template <class Ops>
HWY_INLINE auto* counts_at(std::byte* bytes) {
  return reinterpret_cast<typename Ops::Value*>(bytes);
}

template <class Ops>
HWY_INLINE const auto* counts_at(const std::byte* bytes) {
  return reinterpret_cast<const typename Ops::Value*>(bytes);
}

template <class Ops>
HWY_INLINE auto mask_at(const int8_t* mask) {
  return Ops::in_own_order(load_mask(typename Ops::Tag(), mask));
}

// Doubling and adding multiplies in any arithmetic.
template <class Ops>
HWY_INLINE typename Ops::Vector times(const Ops& ops, typename Ops::Vector term, uint64_t ways) {
  auto product = term;
  for (uint64_t bit = std::bit_floor(ways) >> 1; bit != 0; bit >>= 1) {
    product = ops.add(product, product);
    if ((ways & bit) != 0) product = ops.add(product, term);
  }
  return product;
}

// Adds to a block of sums that is stored already, so that the common loop stays small.
template <class Ops>
HWY_NOINLINE void add_special_terms(Modulus modulus, std::span<const Term> terms, typename Ops::Value* out,
                                    const std::byte* const* sources, const int8_t* open, bool masks,
                                    Span range) {
  const Ops ops(modulus);
  for (const Term& term : terms) {
    const auto* from = counts_at<Ops>(sources[term.source]) + term.offset;
    for (int64_t i = range.lo; i <= range.hi; i += kLanes<Ops>) {
      auto count = Ops::load(from + i);
      if (masks) count = Ops::keep(count, mask_at<Ops>(open + i));
      if (term.guard != 0)
        count = Ops::keep(
            count, hn::And(mask_at<Ops>(open + i + term.guard), mask_at<Ops>(open + i + term.other_guard)));
      Ops::store(ops.add(Ops::load(out + i), times(ops, count, term.ways)), out + i);
    }
  }
}

// One layer over the whole range. `kTerms` is the number of its terms if that is known, or else 0. With
// `kScales` they share a factor.
template <class Ops, size_t kTerms, bool kScales = false>
HWY_INLINE void add_plain_terms(const Ops& ops, std::span<const Term> terms, typename Ops::Value* out,
                                const std::byte* const* sources, const int8_t* open, bool masks, Span range,
                                const Products<Ops>* product = nullptr) {
  const auto* factors =
      kScales ? counts_at<Ops>(sources[terms[0].factor_source]) + terms[0].factor_offset : nullptr;
  std::array<const typename Ops::Value*, kTerms> in_registers{};
  WAYCOUNT_UNROLL
  for (size_t k = 0; k < kTerms; ++k)
    in_registers[k] = counts_at<Ops>(sources[terms[k].source]) + terms[k].offset;
  const auto source = [&](size_t k) {
    if constexpr (kTerms != 0) return in_registers[k];
    return counts_at<Ops>(sources[terms[k].source]) + terms[k].offset;
  };
  const size_t size = kTerms != 0 ? kTerms : terms.size();
  for (int64_t i = range.lo; i <= range.hi; i += kVectors<Ops> * kLanes<Ops>) {
    typename Ops::Vector sums[kVectors<Ops>];
    const auto* first = source(0) + i;
    WAYCOUNT_UNROLL
    for (int v = 0; v < kVectors<Ops>; ++v) sums[v] = Ops::load(first + v * kLanes<Ops>);
    for (size_t k = 1; k < size; ++k) {
      const auto* from = source(k) + i;
      WAYCOUNT_UNROLL
      for (int v = 0; v < kVectors<Ops>; ++v) sums[v] = ops.add(sums[v], Ops::load(from + v * kLanes<Ops>));
    }
    if constexpr (kScales) {
      WAYCOUNT_UNROLL
      for (int v = 0; v < kVectors<Ops>; ++v)
        sums[v] = product->settled((*product)(sums[v], Ops::load(factors + i + v * kLanes<Ops>)));
    }
    if (masks) {
      WAYCOUNT_UNROLL
      for (int v = 0; v < kVectors<Ops>; ++v)
        sums[v] = Ops::keep(sums[v], mask_at<Ops>(open + i + v * kLanes<Ops>));
    }
    WAYCOUNT_UNROLL
    for (int v = 0; v < kVectors<Ops>; ++v) Ops::store(sums[v], out + i + v * kLanes<Ops>);
  }
}

template <class Ops>
HWY_NOINLINE void add_masked_terms(Modulus modulus, std::span<const Term> plain, std::span<const Term> masked,
                                   typename Ops::Value* out, const std::byte* const* sources,
                                   const int8_t* open, bool masks, Span range) {
  const Ops ops(modulus);
  for (int64_t i = range.lo; i <= range.hi; i += kVectors<Ops> * kLanes<Ops>) {
    typename Ops::Vector sums[kVectors<Ops>];
    const auto kept = [&](const Term& term, int v) HWY_ATTR {
      const int64_t at = i + v * kLanes<Ops>;
      return Ops::keep(Ops::load(counts_at<Ops>(sources[term.source]) + term.offset + at),
                       mask_at<Ops>(open + term.guard + at));
    };
    WAYCOUNT_UNROLL
    for (int v = 0; v < kVectors<Ops>; ++v) sums[v] = kept(masked[0], v);
    for (const Term& term : masked.subspan(1)) {
      WAYCOUNT_UNROLL
      for (int v = 0; v < kVectors<Ops>; ++v) sums[v] = ops.add(sums[v], kept(term, v));
    }
    for (const Term& term : plain) {
      const auto* from = counts_at<Ops>(sources[term.source]) + term.offset + i;
      WAYCOUNT_UNROLL
      for (int v = 0; v < kVectors<Ops>; ++v) sums[v] = ops.add(sums[v], Ops::load(from + v * kLanes<Ops>));
    }
    WAYCOUNT_UNROLL
    for (int v = 0; v < kVectors<Ops>; ++v) {
      const int64_t at = i + v * kLanes<Ops>;
      Ops::store(masks ? Ops::keep(sums[v], mask_at<Ops>(open + at)) : sums[v], out + at);
    }
  }
}

template <class Ops>
HWY_NOINLINE void add_scaled_terms(Modulus modulus, std::span<const Term> terms, typename Ops::Value* out,
                                   const std::byte* const* sources, const int8_t* open, bool masks,
                                   Span range) {
  const Ops ops(modulus);
  const Products<Ops> product(modulus);
  if constexpr (std::is_same_v<Ops, Doubles>) {
    if (terms.size() == 4)
      return add_plain_terms<Ops, 4, true>(ops, terms, out, sources, open, masks, range, &product);
  }
  add_plain_terms<Ops, 0, true>(ops, terms, out, sources, open, masks, range, &product);
}

// With `adds`, onto sums that are stored already.
template <class Ops>
HWY_NOINLINE void add_weighted_terms(Modulus modulus, std::span<const Term> terms, typename Ops::Value* out,
                                     const std::byte* const* sources, const int8_t* open, bool masks,
                                     bool adds, Span range) {
  const Ops ops(modulus);
  const Products<Ops> product(modulus);
  for (int64_t i = range.lo; i <= range.hi; i += kVectors<Ops> * kLanes<Ops>) {
    typename Ops::Vector sums[kVectors<Ops>];
    WAYCOUNT_UNROLL
    for (int v = 0; v < kVectors<Ops>; ++v)
      sums[v] = adds ? Ops::load(out + i + v * kLanes<Ops>) : Ops::zero();
    for (const Term& term : terms) {
      const auto* from = counts_at<Ops>(sources[term.source]) + term.offset + i;
      const auto* factors = counts_at<Ops>(sources[term.factor_source]) + term.factor_offset + i;
      const auto weighed = [&](int64_t at)
                               HWY_ATTR { return product(Ops::load(from + at), Ops::load(factors + at)); };
      if (term.guard == 0 && term.ways == 1) [[likely]] {
        WAYCOUNT_UNROLL
        for (int v = 0; v < kVectors<Ops>; ++v) sums[v] = ops.add(sums[v], weighed(v * kLanes<Ops>));
        continue;
      }
      WAYCOUNT_UNROLL
      for (int v = 0; v < kVectors<Ops>; ++v) {
        const int8_t* const here = open + i + v * kLanes<Ops>;
        auto count = weighed(v * kLanes<Ops>);
        if (term.guard != 0)
          count = Ops::keep(count,
                            hn::And(mask_at<Ops>(here + term.guard), mask_at<Ops>(here + term.other_guard)));
        sums[v] = ops.add(sums[v], times(ops, count, term.ways));
      }
    }
    WAYCOUNT_UNROLL
    for (int v = 0; v < kVectors<Ops>; ++v) {
      const int64_t at = i + v * kLanes<Ops>;
      Ops::store(product.settled(masks ? Ops::keep(sums[v], mask_at<Ops>(open + at)) : sums[v]), out + at);
    }
  }
}

template <class Ops>
void scale(Modulus modulus, std::byte* out, const std::byte* in, const std::byte* factor, int64_t count) {
  const Products<Ops> product(modulus);
  std::array<typename Ops::Value, kLanes<Ops>> copies{};
  for (auto& copy : copies) std::memcpy(&copy, factor, sizeof copy);
  const typename Ops::Vector factors = Ops::load(copies.data());
  for (int64_t i = 0; i < count; i += kLanes<Ops>)
    Ops::store(product(Ops::load(counts_at<Ops>(in) + i), factors), counts_at<Ops>(out) + i);
}

template <class Ops>
HWY_INLINE void land(const Ops& ops, const LineProgram& program, typename Ops::Value* out, LineMasks masks,
                     Span range) {
  const std::span<const LineProgram::Landing> landings = program.landings;
  const int64_t* const offsets = program.landing_offsets.data();
  for (int64_t i = range.lo; i <= range.hi; i += kVectors<Ops> * kLanes<Ops>) {
    hn::Vec<typename Ops::Tag> open[kVectors<Ops>];
    hn::Vec<typename Ops::Tag> closed[kVectors<Ops>];
    WAYCOUNT_UNROLL
    for (int v = 0; v < kVectors<Ops>; ++v) {
      open[v] = mask_at<Ops>(masks.open + i + v * kLanes<Ops>);
      closed[v] = mask_at<Ops>(masks.closed + i + v * kLanes<Ops>);
    }
    const int64_t* from = offsets;
    for (const LineProgram::Landing landing : landings) {
      typename Ops::Vector counts[kVectors<Ops>];
      auto* own = out + landing.offset + i;
      WAYCOUNT_UNROLL
      for (int v = 0; v < kVectors<Ops>; ++v)
        counts[v] = Ops::keep(Ops::load(own + v * kLanes<Ops>), open[v]);
      if (landing.from > 0) {
        const auto* other = out + *from++ + i;
        WAYCOUNT_UNROLL
        for (int v = 0; v < kVectors<Ops>; ++v)
          counts[v] = Ops::either(counts[v], Ops::keep(Ops::load(other + v * kLanes<Ops>), closed[v]));
      }
      for (int k = 1; k < landing.from; ++k) {
        const auto* other = out + *from++ + i;
        WAYCOUNT_UNROLL
        for (int v = 0; v < kVectors<Ops>; ++v)
          counts[v] = ops.add(counts[v], Ops::keep(Ops::load(other + v * kLanes<Ops>), closed[v]));
      }
      WAYCOUNT_UNROLL
      for (int v = 0; v < kVectors<Ops>; ++v) Ops::store(counts[v], own + v * kLanes<Ops>);
    }
  }
}

HWY_INLINE WordVector prices_at(const int32_t* prices) {
  const hn::Rebind<uint32_t, WordTag> narrow;
  return hn::ShiftLeft<32>(
      hn::PromoteTo(WordTag(), hn::LoadU(narrow, reinterpret_cast<const uint32_t*>(prices))));
}

HWY_INLINE WordVector paid(WordVector lane, WordVector price) {
  return hn::IfThenZeroElse(hn::Eq(lane, hn::Zero(WordTag())), hn::Sub(lane, price));
}

// All the layers of a few vectors of cells. The masks and the last layer's sums stay in registers.
template <class Ops>
HWY_INLINE void make_chains(const Ops& ops, const LineProgram& program, typename Ops::Value* out,
                            const std::byte* const* sources, LineMasks masks, Span range) {
  constexpr bool kPays = std::is_same_v<Ops, BestWords>;
  // AVX2 has too few registers for more.
  constexpr int64_t kAtOnce = HWY_TARGET == HWY_AVX3 ? kVectors<Ops> : std::min<int64_t>(kVectors<Ops>, 2);
  const std::span<const LineProgram::Sum> layers = program.sums;
  const Term* const terms = program.terms.data();
  for (int64_t i = range.lo; i <= range.hi; i += kAtOnce * kLanes<Ops>) {
    hn::Vec<typename Ops::Tag> open[kAtOnce];
    hn::Vec<typename Ops::Tag> closed[kAtOnce];
    [[maybe_unused]] WordVector prices[kAtOnce];
    typename Ops::Vector passed[kAtOnce];
    WAYCOUNT_UNROLL
    for (int v = 0; v < kAtOnce; ++v) {
      open[v] = mask_at<Ops>(masks.open + i + v * kLanes<Ops>);
      closed[v] = mask_at<Ops>(masks.closed + i + v * kLanes<Ops>);
      passed[v] = Ops::zero();
      if constexpr (kPays)
        prices[v] = masks.prices != nullptr ? prices_at(masks.prices + i + v * kLanes<Ops>) : Ops::zero();
    }
    const Term* term = terms;
    const auto next_source = [&] {
      const Term& own = *term++;
      return counts_at<Ops>(sources[own.source]) + own.offset + i;
    };
    for (const LineProgram::Sum layer : layers) {
      typename Ops::Vector sums[kAtOnce];
      if (layer.plain < 2) {
        const auto* only = layer.plain == 1 ? next_source() : nullptr;
        WAYCOUNT_UNROLL
        for (int v = 0; v < kAtOnce; ++v)
          sums[v] = only != nullptr ? Ops::load(only + v * kLanes<Ops>) : Ops::zero();
      } else {
        const auto* a = next_source();
        const auto* b = next_source();
        WAYCOUNT_UNROLL
        for (int v = 0; v < kAtOnce; ++v)
          sums[v] = ops.add(Ops::load(a + v * kLanes<Ops>), Ops::load(b + v * kLanes<Ops>));
        for (int k = 2; k < layer.plain; ++k) {
          const auto* from = next_source();
          WAYCOUNT_UNROLL
          for (int v = 0; v < kAtOnce; ++v) sums[v] = ops.add(sums[v], Ops::load(from + v * kLanes<Ops>));
        }
      }
      WAYCOUNT_UNROLL
      for (int v = 0; v < kAtOnce; ++v) {
        auto count = Ops::keep(sums[v], open[v]);
        if (layer.follows) count = Ops::either(count, Ops::keep(passed[v], closed[v]));
        if constexpr (kPays) count = paid(count, prices[v]);
        Ops::store(count, out + layer.offset + i + v * kLanes<Ops>);
        passed[v] = sums[v];
      }
    }
  }
}

template <class Ops>
void make_line(const LineProgram& program, Modulus modulus, std::byte* line, const std::byte* const* sources,
               LineMasks masks, Span range) {
  // One lane gains little from unrolling, and each shape costs build time.
  constexpr bool kUnrolls = HWY_TARGET != HWY_SCALAR;
  const Ops ops(modulus);
  if (program.is_chained) return make_chains(ops, program, counts_at<Ops>(line), sources, masks, range);
  const bool masks_sums = program.landings.empty() && masks.open != nullptr;
  const Term* next = program.terms.data();
  for (const LineProgram::Sum sum : program.sums) {
    auto* out = counts_at<Ops>(line) + sum.offset;
    const std::span<const Term> terms(next, sum.plain);
    if (sum.masked > 0) {
      add_masked_terms<Ops>(modulus, terms, std::span(next + sum.plain, sum.masked), out, sources, masks.open,
                            masks_sums, range);
    } else if (sum.plain == 0) {
      if (sum.weighted == 0 || sum.special > 0)
        std::fill_n(out + range.lo, range.size(), typename Ops::Value{});
    } else if (kUnrolls && sum.plain == 2) {
      add_plain_terms<Ops, kUnrolls ? 2 : 0>(ops, terms, out, sources, masks.open, masks_sums, range);
    } else if (kUnrolls && sum.plain == 4) {
      add_plain_terms<Ops, kUnrolls ? 4 : 0>(ops, terms, out, sources, masks.open, masks_sums, range);
    } else {
      add_plain_terms<Ops, 0>(ops, terms, out, sources, masks.open, masks_sums, range);
    }
    next += sum.plain + sum.masked;
    if (sum.special > 0)
      add_special_terms<Ops>(modulus, std::span(next, sum.special), out, sources, masks.open, masks_sums,
                             range);
    next += sum.special;
    if constexpr (!std::is_same_v<Ops, BestWords>) {
      const std::span<const Term> weighted(next, sum.weighted);
      if (sum.shares_factor) {
        add_scaled_terms<Ops>(modulus, weighted, out, sources, masks.open, masks_sums, range);
      } else if (sum.weighted > 0) {
        add_weighted_terms<Ops>(modulus, weighted, out, sources, masks.open, masks_sums,
                                sum.plain + sum.masked + sum.special > 0, range);
      }
    }
    next += sum.weighted;
  }
  if (!program.landings.empty()) land(ops, program, counts_at<Ops>(line), masks, range);
}

template <class Ops>
void add_runs(const RunProgram& program, Modulus modulus, std::byte* cell, std::span<const Piece> pieces,
              const std::byte* const* all_sources, size_t sources_each) {
  constexpr int64_t kAtOnce = std::clamp<int64_t>(kOverrun / kLanes<Ops>, 1, 2);
  constexpr int64_t kStep = kAtOnce * kLanes<Ops>;
  static_assert(kStep <= kOverrun);
  const Ops ops(modulus);
  const int64_t pitch = program.pitch;
  const Term* terms = program.terms.data();
  for (const RunProgram::Run run : program.runs) {
    const std::byte* const* sources = all_sources;
    const auto source = [&](int k) { return counts_at<Ops>(sources[terms[k].source]) + terms[k].offset; };
    const bool is_pair = run.terms == 2 && (terms[0].ways | terms[1].ways) == 1;
    const int64_t past = run.layers * pitch;
    for (const Piece piece : pieces) {
      auto* out = counts_at<Ops>(cell) + run.offset + piece.offset;
      const int64_t length = run.length * piece.length;
      if (is_pair) {
        const auto* a = source(0);
        const auto* b = source(1);
        for (int64_t layer = 0; layer < past; layer += pitch) {
          for (int64_t i = layer; i < layer + length; i += kStep) {
            WAYCOUNT_UNROLL
            for (int64_t v = 0; v < kStep; v += kLanes<Ops>)
              Ops::store(ops.add(Ops::load(a + i + v), Ops::load(b + i + v)), out + i + v);
          }
        }
      }
      for (int64_t layer = 0; !is_pair && layer < past; layer += pitch) {
        for (int64_t i = layer; i < layer + length; i += kStep) {
          typename Ops::Vector sums[kAtOnce];
          WAYCOUNT_UNROLL
          for (int v = 0; v < kAtOnce; ++v) sums[v] = Ops::zero();
          for (int k = 0; k < run.terms; ++k) {
            const auto* from = source(k) + i;
            const uint64_t ways = terms[k].ways;
            WAYCOUNT_UNROLL
            for (int v = 0; v < kAtOnce; ++v) {
              const auto term = Ops::load(from + v * kLanes<Ops>);
              sums[v] = ops.add(sums[v], ways == 1 ? term : times(ops, term, ways));
            }
          }
          WAYCOUNT_UNROLL
          for (int v = 0; v < kAtOnce; ++v) Ops::store(sums[v], out + i + v * kLanes<Ops>);
        }
      }
      sources += sources_each;
    }
    terms += run.terms;
  }
}

template <class Ops>
void run_ray(Modulus modulus, std::byte* sum_bytes, const std::byte* in_bytes, const int8_t* open, Span range,
             int64_t shift) {
  const Ops ops(modulus);
  auto* sums = counts_at<Ops>(sum_bytes);
  const auto* in = counts_at<Ops>(in_bytes);
  const int64_t width = std::abs(shift) >= kLanes<Ops> ? kLanes<Ops> : 1;
  const int64_t onward = shift < 0 ? width : -width;
  int64_t i = shift < 0 ? range.lo : range.hi + 1 - width;
  if (width > 1) {
    for (; range.contains(i); i += onward)
      Ops::store(ops.add(Ops::load(in + i), Ops::keep(Ops::load(sums + i + shift), mask_at<Ops>(open + i))),
                 sums + i);
  } else if (std::abs(shift) == 1) {
    for (typename Ops::Value sum{}; range.contains(i); i += onward)
      sums[i] = sum = ops.add_one(in[i], sum, open[i]);
  } else {
    for (; range.contains(i); i += onward) sums[i] = ops.add_one(in[i], sums[i + shift], open[i]);
  }
}

template <class Ops>
HWY_INLINE typename Ops::Vector choose(hn::Vec<typename Ops::Tag> mask, typename Ops::Vector yes,
                                       typename Ops::Vector no) {
  return Ops::either(Ops::keep(yes, mask), Ops::keep(no, hn::Not(mask)));
}

template <class Ops>
void copy_where(std::byte* to_bytes, const std::byte* from_bytes, const int8_t* mask, Span range) {
  auto* to = counts_at<Ops>(to_bytes);
  const auto* from = counts_at<Ops>(from_bytes);
  for (int64_t i = range.lo; i <= range.hi; i += kLanes<Ops>)
    Ops::store(choose<Ops>(mask_at<Ops>(mask + i), Ops::load(from + i), Ops::load(to + i)), to + i);
}

template <class Ops>
void swap_where(std::byte* a_bytes, std::byte* b_bytes, const int8_t* mask, Span range) {
  auto* a = counts_at<Ops>(a_bytes);
  auto* b = counts_at<Ops>(b_bytes);
  for (int64_t i = range.lo; i <= range.hi; i += kLanes<Ops>) {
    const auto where = mask_at<Ops>(mask + i);
    const auto x = Ops::load(a + i);
    const auto y = Ops::load(b + i);
    Ops::store(choose<Ops>(where, y, x), a + i);
    Ops::store(choose<Ops>(where, x, y), b + i);
  }
}

template <class Ops>
void slide(Modulus modulus, std::byte* out, const std::byte* before, const std::byte* entering,
           const std::byte* leaving, Span range) {
  if constexpr (!kHoldsFloats<Ops> && !std::is_same_v<Ops, BestWords>) {
    const Ops ops(modulus);
    for (int64_t i = range.lo; i <= range.hi; i += kVectors<Ops> * kLanes<Ops>) {
      WAYCOUNT_UNROLL
      for (int v = 0; v < kVectors<Ops>; ++v) {
        const int64_t at = i + v * kLanes<Ops>;
        const auto change = ops.add.subtract(Ops::load(counts_at<Ops>(entering) + at),
                                             Ops::load(counts_at<Ops>(leaving) + at));
        Ops::store(ops.add(Ops::load(counts_at<Ops>(before) + at), change), counts_at<Ops>(out) + at);
      }
    }
  }
}

void pay(std::byte* line, const int32_t* prices, Span range) {
  const WordTag tag;
  auto* lanes = reinterpret_cast<uint64_t*>(line);
  for (int64_t i = range.lo; i <= range.hi; i += hn::MaxLanes(tag))
    hn::StoreU(paid(hn::LoadU(tag, lanes + i), prices_at(prices + i)), tag, lanes + i);
}

template <class Ops>
void add_to_each(Modulus modulus, std::byte* line, Span range, const std::byte* term_bytes) {
  const Ops ops(modulus);
  typename Ops::Value term;
  std::memcpy(&term, term_bytes, sizeof term);
  auto* counts = counts_at<Ops>(line);
  for (int64_t i = range.lo; i <= range.hi; ++i) counts[i] = ops.add_one(counts[i], term, -1);
}

void add_up_best(const std::byte* line, Span range, LaneSum& total) {
  const auto* lanes = reinterpret_cast<const uint64_t*>(line);
  for (int64_t i = range.lo; i <= range.hi; ++i) {
    if (lanes[i] >> 32 >= total.merit) total.add({.words = lanes[i] & UINT32_MAX, .merit = lanes[i] >> 32});
  }
}

void add_up_doubles(const std::byte* line, Span range, LaneSum& total) {
  int exponent = 0;
  double sum = 0;
  for (int64_t i = range.lo; i <= range.hi; ++i)
    sum += std::bit_cast<double>(reinterpret_cast<const uint64_t*>(line)[i]);
  if (const double half = std::frexp(sum, &exponent); half != 0)
    ApproxRing::add(total.approx, ApproxRing::from(half, exponent));
}

template <class Value>
void add_up(const std::byte* in_bytes, Span range, LaneSum& total) {
  const auto* in = reinterpret_cast<const Value*>(in_bytes);
  if constexpr (std::is_same_v<Value, Approx>) {
    for (int64_t i = range.lo; i <= range.hi; ++i) ApproxRing::add(total.approx, in[i]);
  } else {
    // The halves of 64-bit lanes are summed apart, so that they cannot wrap.
    const WordTag tag;
    constexpr auto kEach = static_cast<int64_t>(hn::MaxLanes(WordTag()) * 8 / sizeof(Value));
    int64_t i = range.lo;
    if (kEach > 2 && range.size() >= 4 * kEach) {
      WordVector low = hn::Zero(tag);
      WordVector high = hn::Zero(tag);
      for (; i + kEach - 1 <= range.hi; i += kEach) {
        const WordVector words = hn::LoadU(tag, reinterpret_cast<const uint64_t*>(in + i));
        low = hn::Add(low, hn::And(words, hn::Set(tag, UINT32_MAX)));
        high = hn::Add(high, hn::ShiftRight<32>(words));
      }
      total.words += hn::GetLane(hn::SumOfLanes(tag, low));
      total.words += Uint128{hn::GetLane(hn::SumOfLanes(tag, high))} << (sizeof(Value) == 8 ? 32 : 0);
    }
    for (; i <= range.hi; ++i) total.words += in[i];
  }
}

bool carry(std::byte* out_bytes, const std::byte* in_bytes, std::byte* carry_bytes, bool lowest, int bits,
           Span range) {
  const WordTag tag;
  auto* out = reinterpret_cast<uint64_t*>(out_bytes);
  const auto* in = reinterpret_cast<const uint64_t*>(in_bytes);
  auto* carries = reinterpret_cast<uint64_t*>(carry_bytes);
  const WordVector low_bits = hn::Set(tag, (uint64_t{1} << bits) - 1);
  const WordVector incoming = hn::Set(tag, lowest ? 0 : UINT64_MAX);
  WordVector seen = hn::Zero(tag);
  for (int64_t i = range.lo; i <= range.hi; i += hn::MaxLanes(tag)) {
    const WordVector sum = hn::Add(hn::LoadU(tag, in + i), hn::And(hn::LoadU(tag, carries + i), incoming));
    const WordVector rest = hn::ShiftRightSame(sum, bits);
    hn::StoreU(hn::And(sum, low_bits), tag, out + i);
    hn::StoreU(rest, tag, carries + i);
    seen = hn::Or(seen, rest);
  }
  return !hn::AllTrue(tag, hn::Eq(seen, hn::Zero(tag)));
}

template <class Ops>
LaneKernels kernels_of(Modulus modulus) {
  constexpr bool kBest = std::is_same_v<Ops, BestWords>;
  LaneKernels kernels{.bytes = sizeof(typename Ops::Value),
                      .grain = kVectors<Ops> * kLanes<Ops>,
                      .lanes = kLanes<Ops>,
                      .modulus = modulus,
                      .one = {},
                      .holds_floats = kHoldsFloats<Ops>,
                      .factor_unit = Products<Ops>(modulus).unit(),
                      .make_line = make_line<Ops>,
                      .run_ray = run_ray<Ops>,
                      .copy_where = copy_where<Ops>,
                      .swap_where = swap_where<Ops>,
                      .scale = scale<Ops>,
                      .slide = slide<Ops>,
                      .pay = kBest ? pay : nullptr,
                      .carry = carry,
                      .add_runs = add_runs<Ops>,
                      .add_to_each = add_to_each<Ops>,
                      .add_up = kBest                          ? add_up_best
                                : std::is_same_v<Ops, Doubles> ? add_up_doubles
                                                               : add_up<typename Ops::Value>};
  const typename Ops::Value one = Ops(modulus).one();
  std::memcpy(kernels.one.data(), &one, sizeof one);
  return kernels;
}

LaneKernels choose_kernels(const Arithmetic& arithmetic, bool has_objective) {
  const Modulus modulus = arithmetic.is_modular() ? arithmetic.modulus : Modulus{UINT64_MAX};
  if (has_objective) return kernels_of<BestWords>(modulus);
  if (arithmetic.in_doubles) return kernels_of<Doubles>(modulus);
  if (arithmetic.is_approx()) {
    LaneKernels kernels = kernels_of<Floats>(modulus);
    kernels.one = std::bit_cast<decltype(kernels.one)>(Approx{1, arithmetic.bias});
    return kernels;
  }
  if (modulus.word() == 0) return kernels_of<Words<WrappingAdder>>(modulus);
  if (!modulus.fits_32_bits()) return kernels_of<Words<Adder<uint64_t, false>>>(modulus);
  return has_spare_bit<uint32_t>(modulus) ? kernels_of<Words<Adder<uint32_t, true>>>(modulus)
                                          : kernels_of<Words<Adder<uint32_t, false>>>(modulus);
}

void expand_bits(const uint32_t* words, int64_t height, int8_t* masks) {
  const hn::CappedTag<uint8_t, 32> tag;
  auto* out = reinterpret_cast<uint8_t*>(masks);
  for (int64_t i = 0; i < height; i += hn::MaxLanes(tag)) {
    hn::Vec<decltype(tag)> bytes[4];
    hn::LoadInterleaved4(tag, reinterpret_cast<const uint8_t*>(words + i), bytes[0], bytes[1], bytes[2],
                         bytes[3]);
    for (int bit = 0; bit < 8; ++bit) {
      const auto flag = hn::Set(tag, static_cast<uint8_t>(1 << bit));
      for (int k = 0; k < 4; ++k)
        hn::StoreU(hn::VecFromMask(tag, hn::TestBit(bytes[k], flag)), tag, out + (8 * k + bit) * height + i);
    }
  }
}

}  // namespace wc::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wc::lanes {

LaneKernels kernels_for(Simd simd, const Arithmetic& arithmetic, bool has_objective) {
  return WAYCOUNT_DISPATCH(simd, choose_kernels)(arithmetic, has_objective);
}

void expand_masks(Simd simd, const uint32_t* words, int64_t height, int8_t* masks) {
  WAYCOUNT_DISPATCH(simd, expand_bits)(words, height, masks);
}

}  // namespace wc::lanes
#endif
