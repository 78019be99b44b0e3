// What a pass needs to know of each position of the flat board.
#pragma once

#include "system/flat_board.hpp"

namespace wc::stages {

struct Ground {
  /// A position where no route may stand has none of these.
  enum Trait : uint8_t { kOpen = 1, kClosed = 2, kMarked = 4, kStart = 8, kEnd = 16 };
  /// Those of the flat board included.
  static constexpr double kMostBytesForEachPosition = 64;

  Ground(const System& system, Context& context);

  FlatBoard board;
  Lease lease;
  Buffer<uint8_t> traits;
  /// Each is empty without a rule that reads it. A cyclic counter's costs are remainders.
  Buffer<int64_t> costs;
  Buffer<int64_t> prices;
  /// Where routes begin or may end.
  std::vector<int64_t> starts;
  std::vector<int64_t> ends;
};

}  // namespace wc::stages
