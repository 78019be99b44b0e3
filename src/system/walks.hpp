// A question about walks of a given length, as a journey in time: from `start` at time 0 to `end` at time
// `steps`. Every task of the stencil is one of these.
#pragma once

#include <span>

#include "system/system.hpp"

namespace wc {

struct Walks {
  /// Gives the board, the moves, the arithmetic, and the cells that routes stop at.
  const System* system = nullptr;
  Ends start;
  Ends end;
  int64_t steps = 0;
  /// Whether a walk may also start after time 0, or end before time `steps`.
  bool late_start = false;
  bool early_end = false;
  /// Whether counts spread from the end, against the moves.
  bool backward = false;
  /// Whether the time is what a walk has cost so far, less 1, and not its number of moves.
  bool by_cost = false;
  /// Only for modular atlases of at most `steps` moves. If not empty, a walk of n moves counts weights[n]
  /// times.
  std::span<const uint64_t> weights{};

  /// How many times a walk counts that takes this long, if it may take less than `steps`.
  [[nodiscard]] uint64_t weight(int64_t time) const {
    return !weights.empty() ? weights[time] : !by_cost || system->counter->accepts(time + 1) ? 1 : 0;
  }
};

/// The walks of `task`, with exactly or at most `steps` moves. For `series_along`, `end` lists only the
/// first and the last term's cell, which bound the others.
Walks walks_of(const System& system, Task task, int64_t steps, bool at_most);

}  // namespace wc
