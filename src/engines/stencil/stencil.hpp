// Carries the counts through time:
//
//   count[t][cell] = the sum, over the moves, of count[t - 1][cell - move]
//
// Time O(steps * cells * sheets * moves / lanes), and memory for two planes.
#pragma once

#include "base/workers.hpp"
#include "engines/stencil/stepper.hpp"
#include "engines/stencil/tiling.hpp"

namespace wc::stencil {

/// Past this growth in one step, a word has too few bits left for a limb.
inline constexpr double kMostExactGrowth = 0x1p52;

/// Of one step, on one plane of this many cells.
Work work_of_step(const Walks& walks, const LaneKernels& kernels, double cells);
/// How many threads are worth starting for `steps` such steps.
int threads_for_steps(const Work& each, double steps, const Context& context);

class Stencil {
 public:
  /// Gets the time, and for each plane the sum of the walks that may end where they are.
  using Reader = std::function<void(int64_t time, std::span<const LaneSum> sums)>;

  /// With `defers_payment`, the walks in a snapshot have not yet paid for their last cell.
  Stencil(const Course& course, bool backward, Context& context, bool defers_payment = false);

  /// The counts before the first step.
  [[nodiscard]] Snapshot first_snapshot(Context& context) const;
  /// `read`, if given, is called for each step.
  void advance(Snapshot& counts, int64_t steps, Context& context, const Reader& read = {});
  void read_totals(const Snapshot& counts, const Reader& read) const;

 private:
  // Aligned so that threads share no cache line.
  struct alignas(64) Tally {
    /// By plane, then by step.
    std::vector<LaneSum> totals;
    bool carried = false;
  };

  [[nodiscard]] uint64_t weight_at(int64_t time) const;
  void confine(Snapshot& counts, Span times, bool eager);
  void finish_step(Snapshot& counts) const;
  void plan_block(Snapshot& counts, int steps, bool eager);
  void take_step(Snapshot& counts, size_t plane, int index, Span range, Tally& tally);
  void run_block(Snapshot& counts, int worker, Barrier& barrier, Context& context);
  void finish_block(Snapshot& counts, const Reader& read, Context& context);

  const Course& course_;
  bool backward_;
  bool defers_payment_;
  bool is_exact_;
  Stepper stepper_;
  Work work_of_step_;
  int steps_in_block_ = 1;
  int limb_bits_ = 0;
  /// The other array of the stencil. All planes take turns with it.
  Snapshot spare_;
  Plane ray_sums_;
  Plane carries_;

  // The block of steps in hand.
  std::vector<Step> steps_;
  int64_t last_time_ = 0;
  Tiling tiling_;
  std::vector<Tally> tallies_;
  bool reads_ = false;
};

}  // namespace wc::stencil
