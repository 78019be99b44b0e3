// The vector part of the wavefront. Step t makes a line: for each row i of the band, the cell in column
// t - skew * i. Vector k of a line holds the rows k, k + K, k + 2K, ..., where K is the number of vectors,
// so the row above is the vector before, and only the first few vectors need their lanes shifted.
#pragma once

#include <vector>

#include "base/machine.hpp"
#include "engines/sweep/recipe.hpp"

namespace wc::sweep {

/// A row above the band that the terms read: it passes from band to band, one value a step.
struct CarriedRow {
  int plane = 0;
  int64_t rows_back = 0;
};

template <class T>
struct Wave {
  const Recipe* recipe = nullptr;
  Modulus modulus;
  int64_t skew = 0;
  std::vector<CarriedRow> carried{};

  int64_t lanes = 0;
  /// The band's rows. A plane of a line is `margin` values for the rows above, and then these.
  int64_t height = 0;
  int64_t margin = 0;
  /// A ring of lines, a power of two long.
  int64_t ring = 0;
  Buffer<T> lines{};
  /// For each row, where lines have it, its cells in the 32 steps from a multiple of 32 on: 1 for open.
  const T* masks = nullptr;
  /// In a band with walls between cells: for each term, the same for the cells that it may land on.
  std::vector<const T*> gates{};
  /// If not empty, every line's counts are added here.
  Buffer<T> totals{};

  [[nodiscard]] int64_t plane_size() const { return margin + height; }
  /// The first row of plane 0.
  T* line(int64_t step) {
    return lines.data() + (step & (ring - 1)) * recipe->planes() * plane_size() + margin;
  }
};

inline constexpr int64_t kStepsPerMask = 32;

/// Masks are made from 16 bytes of each row, which hold this many once the row's bit offset is dropped.
inline constexpr int64_t kMasksAtOnce = 3;
/// `words` has 4 for each row, and `offsets` its offset, below 8. `masks` gets `height` values for each mask.
template <class T>
void make_masks(Simd simd, const uint32_t* words, const uint32_t* offsets, int64_t height, T* masks);

/// A right/down count with a band of this many vectors keeps its line in registers.
inline constexpr int64_t kVectorsInRegisters = 8;

/// Makes `count` lines under the current masks. Before each, the carried rows of the line before it are
/// taken from `above` and given to `below`.
template <class T>
using WaveKernel = void (*)(Wave<T>& wave, int64_t first_step, int64_t count, const T* above, T* below);

template <class T>
WaveKernel<T> wave_kernel(Simd simd, const Recipe& recipe, Modulus modulus, bool in_registers,
                          bool has_gates);

int64_t lanes_of(Simd simd, size_t lane_bytes);

}  // namespace wc::sweep
