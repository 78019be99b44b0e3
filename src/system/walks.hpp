// A question about walks of a given length, as a journey in time: from `start` at time 0 to `end` at time
// `steps`. Every task of the stencil is one of these.
#pragma once

#include <span>

#include "system/system.hpp"

namespace wc {

struct Walks {
  /// Gives the board, the moves, the arithmetic, and the cells that `stop_at_end` stops at.
  const System* system = nullptr;
  Ends start;
  Ends end;
  int64_t steps = 0;
  /// Whether a walk may also start after time 0, or end before time `steps`.
  bool late_start = false;
  bool early_end = false;
  /// Whether counts spread from the end, against the moves.
  bool backward = false;
  /// Only for modular atlases of at most `steps` moves. If not empty, a walk of n moves counts weights[n]
  /// times.
  std::span<const uint64_t> weights{};
};

/// The walks of `task`, with exactly or at most `steps` moves. For `series_along`, `end` lists only the
/// first and the last term's cell, which bound the others.
Walks walks_of(const System& system, Task task, int64_t steps, bool at_most);

}  // namespace wc
