// The best scores on from the cells of one anti-diagonal, which do not depend on each other.
#pragma once

#include <array>

#include "base/machine.hpp"
#include "engines/align/problem.hpp"

namespace wc::align {

/// The kernel reads and writes up to this many lanes past the end of each list.
inline constexpr int64_t kOverrun = 16;

/// Each list has an entry for each cell of the diagonal.
template <class Lane>
struct DiagonalLists {
  int64_t size = 0;
  /// The letters that the cell would pair.
  const Lane* a = nullptr;
  const Lane* b = nullptr;
  /// The best scores after taking each Column.
  std::array<const Lane*, 3> after{};
  /// The results, by the last Column. Linear gaps use only the first.
  std::array<Lane*, 3> best{};
};

/// Lane is int32_t or int64_t.
template <class Lane>
void score_diagonal(Simd simd, const DiagonalLists<Lane>& lists, const Scores& scores);

}  // namespace wc::align
