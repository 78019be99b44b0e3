// Multiplies a vector of counts by a vector of factors, in each arithmetic. Include it after
// lane_ops-inl.hpp.
#if defined(WAYCOUNT_LANE_PRODUCTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WAYCOUNT_LANE_PRODUCTS_INL
#undef WAYCOUNT_LANE_PRODUCTS_INL
#else
#define WAYCOUNT_LANE_PRODUCTS_INL
#endif

#include "passes/lane_ops-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wc::lanes::HWY_NAMESPACE {

// Any residues, one lane at a time. An odd modulus below 2^31 has Montgomery's product on whole vectors.
template <class Ops>
class Products {
 public:
  using Vector = typename Ops::Vector;

  explicit Products(Modulus modulus) : ring_{modulus} {
    // Each of Newton's steps doubles the bits of -1 / M that are right.
    for (int step = 0; step < 5; ++step) inverse_ *= 2 + static_cast<uint32_t>(modulus.word()) * inverse_;
  }
  [[nodiscard]] uint64_t unit() const { return ring_.from(uses_montgomery() ? uint64_t{1} << 32 : 1); }

  HWY_INLINE Vector operator()(Vector counts, Vector factors) const {
#if HWY_TARGET != HWY_SCALAR
    if constexpr (kHasSpareBit) {
      if (uses_montgomery()) [[likely]] {
        const typename Ops::Tag tag;
        const Vector modulus = hn::Set(tag, static_cast<uint32_t>(ring_.modulus.word()));
        const auto high = [&](auto wide) HWY_ATTR {
          return hn::BitCast(tag, hn::ShiftRight<32>(hn::BitCast(WordTag(), wide)));
        };
        const auto reduced = [&](WordVector product) HWY_ATTR {
          const WordVector times = hn::MulEven(hn::BitCast(tag, product), hn::Set(tag, inverse_));
          return hn::BitCast(tag, hn::Add(product, hn::MulEven(hn::BitCast(tag, times), modulus)));
        };
        const Vector both = hn::OddEven(reduced(hn::MulEven(high(counts), high(factors))),
                                        high(reduced(hn::MulEven(counts, factors))));
        return hn::Min(both, hn::Sub(both, modulus));
      }
    }
#endif
    std::array<typename Ops::Value, hn::MaxLanes(typename Ops::Tag())> a{};
    auto b = a;
    Ops::store(counts, a.data());
    Ops::store(factors, b.data());
    for (size_t i = 0; i < a.size(); ++i) a[i] = static_cast<typename Ops::Value>(ring_.multiply(a[i], b[i]));
    return Ops::load(a.data());
  }
  static HWY_INLINE Vector settled(Vector sum) { return sum; }

 private:
  static constexpr bool kHasSpareBit =
      HWY_TARGET != HWY_SCALAR && std::is_same_v<Ops, Words<Adder<uint32_t, true>>>;
  [[nodiscard]] bool uses_montgomery() const { return kHasSpareBit && ring_.modulus.word() % 2 == 1; }

  ModularRing ring_;
  uint32_t inverse_ = 1;
};

template <>
class Products<Doubles> {
 public:
  explicit Products(Modulus /*modulus*/) {}
  static uint64_t unit() { return 1; }
  HWY_INLINE WordVector operator()(WordVector counts, WordVector factors) const {
    return hn::BitCast(WordTag(),
                       hn::Mul(hn::BitCast(Doubles::Real(), counts), hn::BitCast(Doubles::Real(), factors)));
  }
  /// Drops what might soon be a denormal number, with which processors crawl.
  static HWY_INLINE WordVector settled(WordVector sum) {
    const auto real = hn::BitCast(Doubles::Real(), sum);
    return hn::BitCast(WordTag(), hn::IfThenElseZero(hn::Ge(real, hn::Set(Doubles::Real(), 0x1p-900)), real));
  }
};

template <>
class Products<Floats> {
 public:
  explicit Products(Modulus /*modulus*/) {}
  static uint64_t unit() { return 1; }
  HWY_INLINE Floats::Vector operator()(Floats::Vector counts, Floats::Vector factors) const {
    const Floats::Real real;
    const auto product = hn::Mul(hn::BitCast(real, counts.mantissa), hn::BitCast(real, factors.mantissa));
    const auto over = hn::Ge(product, hn::Set(real, 0x1p256));
    const WordVector exponent =
        hn::Add(hn::Add(counts.exponent, factors.exponent),
                hn::IfThenElseZero(hn::RebindMask(WordTag(), over), hn::Set(WordTag(), 256)));
    return {hn::BitCast(WordTag(), hn::IfThenElse(over, hn::Mul(product, hn::Set(real, 0x1p-256)), product)),
            hn::IfThenZeroElse(hn::RebindMask(WordTag(), hn::Eq(product, hn::Zero(real))), exponent)};
  }
  static HWY_INLINE Floats::Vector settled(Floats::Vector sum) { return sum; }
};

}  // namespace wc::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
