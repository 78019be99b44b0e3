// The vector part of the row sweep.
#pragma once

#include "base/machine.hpp"
#include "engines/sweep/band.hpp"
#include "engines/sweep/recipe.hpp"

namespace wc::sweep {

/// The last few rows. Each plane of a row lies between margins of zeros, which terms read off the edge.
template <class T>
struct RowRing {
  /// The widest vector, in lanes: planes start at multiples of it, and may be written up to one.
  static constexpr int64_t kAlignment = 16;

  const Recipe* recipe = nullptr;
  Modulus modulus;
  int64_t cols = 0;
  int64_t margin = 0;
  int64_t plane_size = 0;
  /// A power of two.
  int64_t length = 0;
  Buffer<T> values{};

  T* row(int64_t r) { return values.data() + (r & (length - 1)) * recipe->planes() * plane_size + margin; }
};

/// Makes the band's rows from `first` to `last`. Unless `copy` is null, their counts also go there, one row
/// after another; it has room for a vector more.
template <class T>
using RowKernel = void (*)(RowRing<T>& ring, const Band& band, int64_t first, int64_t last, T* copy);

template <class T>
RowKernel<T> row_kernel(Simd simd, const Recipe& recipe, Modulus modulus);

}  // namespace wc::sweep
