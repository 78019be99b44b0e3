// The vector loops of the stencil. A layer is an array of 32-bit residues, 64-bit words or Approx values.
#pragma once

#include <cstddef>
#include <vector>

#include "base/machine.hpp"
#include "model/arithmetic.hpp"
#include "model/geometry.hpp"

namespace wc::steps {

/// Where the counts that flow into a cell come from, relative to its index.
struct Recipe {
  struct Special {
    int64_t shift = 0;
    uint64_t ways = 1;
    /// Two cells that must be open. 0 is the cell itself.
    int64_t guard = 0;
    int64_t other_guard = 0;
    /// For a ray: its running sums, which are read in place of the last layer.
    std::byte* sums = nullptr;
  };

  std::vector<int64_t> plain;
  std::vector<Special> special;
  Modulus modulus;
};

/// A sum of words that does not wrap, or of Approx values.
struct Total {
  Uint128 words = 0;
  Approx approx{};
};

struct Kernels {
  /// The size of one count in a layer.
  int64_t bytes;
  /// Ranges start and end at multiples of this, except those of `add_up`.
  int64_t grain;
  /// Sets out[i] to what flows into it from `in`, or to 0 where the cell is closed.
  void (*step)(const Recipe& recipe, std::byte* out, const std::byte* in, const int8_t* open, Span range);
  /// Sets sums[i] to in[i] + sums[i + shift], or to 0 where the cell is closed.
  void (*run_ray)(Modulus modulus, std::byte* sums, const std::byte* in, const int8_t* open, Span range,
                  int64_t shift);
  void (*add_up)(const std::byte* in, Span range, Total& total);
  /// Exact counts: splits in[i], plus carries[i] unless `lowest`, into `bits` bits for out[i] and the rest
  /// for carries[i]. Returns whether any carry is left.
  bool (*carry)(std::byte* out, const std::byte* in, std::byte* carries, bool lowest, int bits, Span range);
};

/// Exact counts get words that wrap, and must carry in time.
Kernels kernels_for(Simd simd, const Arithmetic& arithmetic);

}  // namespace wc::steps
