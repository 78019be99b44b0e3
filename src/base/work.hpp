// Engines say how much work a plan is, in a few kinds of operation, and one table turns that into time.
// So two plans are always priced alike, and a new machine changes only this table.
#pragma once

#include <array>
#include <string_view>

namespace wc {

struct Rate {
  std::string_view name;
  double nanoseconds;
};

/// On one core of a 2.1 GHz Xeon with AVX-512. `./dev bench rates` measures and prints this table.
inline constexpr std::array<Rate, 9> kRates{{
    {"vector addition", 0.59},
    {"scalar addition", 1.1},
    {"modular product", 4.3},
    {"big addition", 8.6},
    {"limb addition", 0.47},
    {"limb product", 0.82},
    {"probe", 29.0},
    {"fresh byte", 0.13},
    {"allocation", 21.0},
}};

/// How many operations of each kind. Write it as a sum, like `cells * (2 * kScalarAddition + kProbe)`.
struct Work {
  std::array<double, kRates.size()> counts{};

  static constexpr Work one_of(size_t kind) {
    Work work;
    work.counts[kind] = 1;
    return work;
  }
  /// On one core.
  [[nodiscard]] constexpr double seconds() const {
    double nanoseconds = 0;
    for (size_t kind = 0; kind < counts.size(); ++kind)
      nanoseconds += counts[kind] * kRates[kind].nanoseconds;
    return nanoseconds * 1e-9;
  }
  constexpr Work& operator+=(const Work& more) {
    for (size_t kind = 0; kind < counts.size(); ++kind) counts[kind] += more.counts[kind];
    return *this;
  }
  friend constexpr Work operator+(Work a, const Work& b) { return a += b; }
  friend constexpr Work operator*(double times, Work work) {
    // Endless work of one kind must not spoil the others: infinity times 0 is no number.
    for (double& count : work.counts) count = count == 0 ? 0 : count * times;
    return work;
  }
};

/// Loading a vector from the cache, and adding it modulo M.
inline constexpr Work kVectorAddition = Work::one_of(0);
/// The same for one number; also any few instructions of bookkeeping.
inline constexpr Work kScalarAddition = Work::one_of(1);
/// Of two 64-bit residues.
inline constexpr Work kModularProduct = Work::one_of(2);
/// A call of GMP on short numbers; and each 64-bit limb of a long sum, or pair of limbs of a product.
inline constexpr Work kBigAddition = Work::one_of(3);
inline constexpr Work kLimbAddition = Work::one_of(4);
inline constexpr Work kLimbProduct = Work::one_of(5);
/// A look into a hash table, or any other read that misses the cache.
inline constexpr Work kProbe = Work::one_of(6);
/// The first touch of memory from the system.
inline constexpr Work kFreshByte = Work::one_of(7);
/// Making and freeing a small list; also the unit of setting things up.
inline constexpr Work kAllocation = Work::one_of(8);

}  // namespace wc
