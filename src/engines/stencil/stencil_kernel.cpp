// One loop serves every arithmetic: it needs only to load, add, mask and store a vector of counts.
#include "engines/stencil/stencil_kernel.hpp"

#include <array>
#include <bit>
#include <cstring>

#include "arith/rings.hpp"
#include "base/simd.hpp"

#define HWY_TARGET_INCLUDE "engines/stencil/stencil_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "arith/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wc::steps::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using lanes::HWY_NAMESPACE::Adder;
using WordTag = hn::ScalableTag<uint64_t>;
using WordVector = hn::Vec<WordTag>;

template <class Tag>
HWY_INLINE hn::Vec<Tag> load_mask(Tag tag, const int8_t* open) {
  const auto narrow = hn::PromoteTo(hn::Rebind<int32_t, Tag>(), hn::LoadU(hn::Rebind<int8_t, Tag>(), open));
  if constexpr (sizeof(hn::TFromD<Tag>) == 4) {
    return hn::BitCast(tag, narrow);
  } else {
    return hn::BitCast(tag, hn::PromoteTo(hn::Rebind<int64_t, Tag>(), narrow));
  }
}

struct WrappingAdder {
  using Lane = uint64_t;
  explicit WrappingAdder(Modulus /*modulus*/) {}
  HWY_INLINE WordVector operator()(WordVector a, WordVector b) const { return hn::Add(a, b); }
};

template <class Add>
struct Words {
  using Value = typename Add::Lane;
  using Tag = hn::ScalableTag<Value>;
  using Vector = hn::Vec<Tag>;

  explicit Words(Modulus of) : add(of), modulus(of.word()) {}
  static HWY_INLINE Vector zero() { return hn::Zero(Tag()); }
  static HWY_INLINE Vector load(const Value* from) { return hn::LoadU(Tag(), from); }
  static HWY_INLINE void store(Vector v, Value* to) { hn::StoreU(v, Tag(), to); }
  static HWY_INLINE Vector keep(Vector v, const int8_t* open) { return hn::And(v, load_mask(Tag(), open)); }
  // Without branches, because neither walls nor carries can be predicted.
  HWY_INLINE Value add_one(uint64_t a, Value b, int8_t open) const {
    const uint64_t room = modulus - b;
    const uint64_t borrow = -static_cast<uint64_t>(a < room);
    return static_cast<Value>((a - room + (modulus & borrow)) & static_cast<uint64_t>(int64_t{open}));
  }

  Add add;
  uint64_t modulus;
};

// ApproxRing, a vector at a time.
struct Floats {
  using Value = Approx;
  using Tag = WordTag;
  using Real = hn::Rebind<double, Tag>;
  using Signed = hn::RebindToSigned<Tag>;
  struct Vector {
    // Written out because GCC compiles an implicit constructor for no target, which NEON's vectors refuse.
    HWY_INLINE Vector() : Vector(hn::Zero(Tag()), hn::Zero(Tag())) {}
    HWY_INLINE Vector(WordVector mantissas, WordVector exponents)
        : mantissa(mantissas), exponent(exponents) {}

    WordVector mantissa;
    WordVector exponent;
  };

  explicit Floats(Modulus /*modulus*/) {}
  static HWY_INLINE Vector zero() { return {}; }
  static HWY_INLINE Vector load(const Value* from) {
    Vector v = zero();
    hn::LoadInterleaved2(Tag(), reinterpret_cast<const uint64_t*>(from), v.mantissa, v.exponent);
    return v;
  }
  static HWY_INLINE void store(Vector v, Value* to) {
    hn::StoreInterleaved2(v.mantissa, v.exponent, Tag(), reinterpret_cast<uint64_t*>(to));
  }
  static HWY_INLINE Vector keep(Vector v, const int8_t* open) {
    const WordVector mask = load_mask(Tag(), open);
    return {hn::And(v.mantissa, mask), hn::And(v.exponent, mask)};
  }
  static HWY_INLINE Vector add(Vector a, Vector b) {
    const WordVector block = hn::Set(Tag(), 256);
    const auto down = hn::Set(Real(), 0x1p-256);
    const auto b_leads =
        hn::RebindMask(Tag(), hn::Lt(hn::BitCast(Signed(), a.exponent), hn::BitCast(Signed(), b.exponent)));
    const WordVector high = hn::IfThenElse(b_leads, b.exponent, a.exponent);
    const WordVector gap = hn::Sub(high, hn::IfThenElse(b_leads, a.exponent, b.exponent));
    const auto scale =
        hn::IfThenElse(hn::RebindMask(Real(), hn::Eq(gap, hn::Zero(Tag()))), hn::Set(Real(), 1),
                       hn::IfThenElseZero(hn::RebindMask(Real(), hn::Eq(gap, block)), down));
    const auto sum = hn::MulAdd(hn::BitCast(Real(), hn::IfThenElse(b_leads, a.mantissa, b.mantissa)), scale,
                                hn::BitCast(Real(), hn::IfThenElse(b_leads, b.mantissa, a.mantissa)));
    const auto over = hn::Ge(sum, hn::Set(Real(), 0x1p256));
    return {hn::BitCast(Tag(), hn::IfThenElse(over, hn::Mul(sum, down), sum)),
            hn::Add(high, hn::IfThenElseZero(hn::RebindMask(Tag(), over), block))};
  }
  static HWY_INLINE Value add_one(Value a, Value b, int8_t open) {
    ApproxRing::add(a, b);
    return open != 0 ? a : Value{};
  }
};

template <class Ops>
constexpr int64_t kLanes = hn::MaxLanes(typename Ops::Tag());
// Four vectors at once hide the cost of the loop over the moves.
template <class Ops>
constexpr int64_t kVectors = std::min<int64_t>(sizeof(typename Ops::Value) > 8 ? 2 : 4, 32 / kLanes<Ops>);

// Doubling and adding multiplies in any arithmetic.
template <class Ops>
HWY_INLINE typename Ops::Vector special_term(const Ops& ops, const Recipe::Special& move,
                                             const typename Ops::Value* from, const int8_t* open) {
  auto term = Ops::load(from + move.shift);
  if (move.guard != 0) term = Ops::keep(Ops::keep(term, open + move.guard), open + move.other_guard);
  auto product = term;
  for (uint64_t bit = std::bit_floor(move.ways) >> 1; bit != 0; bit >>= 1) {
    product = ops.add(product, product);
    if ((move.ways & bit) != 0) product = ops.add(product, term);
  }
  return product;
}

template <class Ops>
HWY_NOINLINE void add_special_moves(const Recipe& recipe, typename Ops::Value* out,
                                    const typename Ops::Value* in, const int8_t* open, Span range) {
  const Ops ops(recipe.modulus);
  for (const Recipe::Special move : recipe.special) {
    const auto* from = move.sums != nullptr ? reinterpret_cast<const typename Ops::Value*>(move.sums) : in;
    for (int64_t i = range.lo; i <= range.hi; i += kLanes<Ops>) {
      const auto term = Ops::keep(special_term(ops, move, from + i, open + i), open + i);
      Ops::store(ops.add(Ops::load(out + i), term), out + i);
    }
  }
}

// Widening a mask to 64 bits is dear, and walls are often far apart.
template <class Ops>
HWY_INLINE bool needs_mask(const int8_t* open) {
  constexpr int64_t kGrain = kVectors<Ops> * kLanes<Ops>;
  if constexpr (sizeof(typename Ops::Value) == 4 || kGrain % 8 != 0) {
    return true;
  } else {
    int64_t all = -1;
#pragma GCC unroll 4
    for (int64_t i = 0; i < kGrain; i += 8) {
      int64_t eight = 0;
      std::memcpy(&eight, open + i, 8);
      all &= eight;
    }
    return all != -1;
  }
}

// `kMoves` is the number of plain moves if it is known, or else 0.
template <class Ops, size_t kMoves>
HWY_INLINE void add_plain_moves(const Recipe& recipe, typename Ops::Value* out, const typename Ops::Value* in,
                                const int8_t* open, Span range) {
  const Ops ops(recipe.modulus);
  std::array<int64_t, kMoves> in_registers{};
  std::copy_n(recipe.plain.begin(), kMoves, in_registers.begin());
  const int64_t* shifts = kMoves != 0 ? in_registers.data() : recipe.plain.data();
  const size_t moves = kMoves != 0 ? kMoves : recipe.plain.size();
  for (int64_t i = range.lo; i <= range.hi; i += kVectors<Ops> * kLanes<Ops>) {
    typename Ops::Vector sums[kVectors<Ops>];
#pragma GCC unroll 4
    for (int v = 0; v < kVectors<Ops>; ++v) sums[v] = Ops::load(in + shifts[0] + i + v * kLanes<Ops>);
    const auto add_move = [&](size_t move) HWY_ATTR {
      const auto* from = in + shifts[move] + i;
#pragma GCC unroll 4
      for (int v = 0; v < kVectors<Ops>; ++v) sums[v] = ops.add(sums[v], Ops::load(from + v * kLanes<Ops>));
    };
    if constexpr (kMoves != 0) {
#pragma GCC unroll 4
      for (size_t move = 1; move < kMoves; ++move) add_move(move);
    } else {
      for (size_t move = 1; move < moves; ++move) add_move(move);
    }
    if (needs_mask<Ops>(open + i)) {
#pragma GCC unroll 4
      for (int v = 0; v < kVectors<Ops>; ++v) sums[v] = Ops::keep(sums[v], open + i + v * kLanes<Ops>);
    }
#pragma GCC unroll 4
    for (int v = 0; v < kVectors<Ops>; ++v) Ops::store(sums[v], out + i + v * kLanes<Ops>);
  }
}

template <class Ops, bool kTuned>
void step(const Recipe& recipe, std::byte* out_bytes, const std::byte* in_bytes, const int8_t* open,
          Span range) {
  auto* out = reinterpret_cast<typename Ops::Value*>(out_bytes);
  const auto* in = reinterpret_cast<const typename Ops::Value*>(in_bytes);
  if (recipe.plain.empty()) {
    std::fill_n(out + range.lo, range.size(), typename Ops::Value{});
  } else if (kTuned && recipe.plain.size() == 4) {
    add_plain_moves<Ops, kTuned ? 4 : 0>(recipe, out, in, open, range);
  } else {
    add_plain_moves<Ops, 0>(recipe, out, in, open, range);
  }
  if (!recipe.special.empty()) add_special_moves<Ops>(recipe, out, in, open, range);
}

template <class Ops>
void run_ray(Modulus modulus, std::byte* sum_bytes, const std::byte* in_bytes, const int8_t* open, Span range,
             int64_t shift) {
  using Value = typename Ops::Value;
  const Ops ops(modulus);
  auto* sums = reinterpret_cast<Value*>(sum_bytes);
  const auto* in = reinterpret_cast<const Value*>(in_bytes);
  const int64_t width = std::abs(shift) >= kLanes<Ops> ? kLanes<Ops> : 1;
  const int64_t onward = shift < 0 ? width : -width;
  int64_t i = shift < 0 ? range.lo : range.hi + 1 - width;
  if (width > 1) {
    for (; range.contains(i); i += onward) {
      Ops::store(Ops::keep(ops.add(Ops::load(in + i), Ops::load(sums + i + shift)), open + i), sums + i);
    }
    return;
  }
  if (std::abs(shift) == 1) {
    for (Value sum{}; range.contains(i); i += onward) sums[i] = sum = ops.add_one(sum, in[i], open[i]);
    return;
  }
  for (; range.contains(i); i += onward) sums[i] = ops.add_one(sums[i + shift], in[i], open[i]);
}

template <class Value>
void add_up(const std::byte* in_bytes, Span range, Total& total) {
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

template <class Ops, bool kTuned = false>
Kernels kernels_of() {
  return {sizeof(typename Ops::Value), kVectors<Ops> * kLanes<Ops>,
          step<Ops, kTuned>,           run_ray<Ops>,
          add_up<typename Ops::Value>, carry};
}

Kernels choose_kernels(const Arithmetic& arithmetic) {
  using lanes::HWY_NAMESPACE::has_spare_bit;
  const Modulus modulus = arithmetic.modulus;
  if (arithmetic.is_approx()) return kernels_of<Floats>();
  if (arithmetic.is_exact() || modulus.word() == 0) return kernels_of<Words<WrappingAdder>, true>();
  if (!modulus.fits_32_bits()) return kernels_of<Words<Adder<uint64_t, false>>>();
  return has_spare_bit<uint32_t>(modulus) ? kernels_of<Words<Adder<uint32_t, true>>, true>()
                                          : kernels_of<Words<Adder<uint32_t, false>>>();
}

}  // namespace wc::steps::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wc::steps {

Kernels kernels_for(Simd simd, const Arithmetic& arithmetic) {
  return WAYCOUNT_DISPATCH(simd, choose_kernels)(arithmetic);
}

}  // namespace wc::steps
#endif
