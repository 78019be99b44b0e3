// What the sweeps share: choosing the orientation, and making each task out of passes.
#pragma once

#include <functional>

#include "engines/engine.hpp"
#include "engines/sweep/layout.hpp"

namespace wc::sweep {

using Sink = std::function<void(const Numbers&)>;

struct Sweeper {
  /// Of one pass, without its numbers' fixed size. Nothing if it cannot make this pass. The sweeper charges
  /// its own memory, so `least_bytes` is set.
  std::optional<Estimate> (*cost)(const Layout&, const Context&);
  /// A count as one number, a series' terms, or an atlas of the frame's box: empty if the layout sinks.
  Numbers (*sweep)(const Layout&, Context&);
};

std::optional<Estimate> assess_with(const Sweeper& sweeper, const System& system, const Context& context);
Answer run_with(const Sweeper& sweeper, const System& system, Context& context);

/// How many numbers a pass returns.
double numbers_kept(const Layout& layout);

/// Where a frame's cells lie in an array of the box's cells.
struct Strides {
  int64_t first = 0;
  int64_t row = 0;
  int64_t col = 1;
};
Strides strides_of(const Frame& frame);

}  // namespace wc::sweep
