// Carries a layer of counts through time: each step gives a cell the sum of the cells one move before it.
#pragma once

#include <functional>

#include "base/workers.hpp"
#include "engines/stencil/layer.hpp"
#include "engines/stencil/stencil_kernel.hpp"
#include "engines/stencil/tiling.hpp"

namespace wc::steps {

/// No count grows more in one step.
double growth_per_step(const Moves& moves, const Box& box);
/// Past this growth a word has too few bits left for a limb.
inline constexpr double kMostExactGrowth = 0x1p52;
inline constexpr double kSecondsPerByteAndMove = 1.1e-11;

/// What the passes in both directions share.
struct Course {
  Course(Walks of, Context& context);
  /// Of the cells that walks can stand on at this time.
  [[nodiscard]] int64_t phase_at(int64_t time) const;

  Walks walks;
  Cone cone;
  Tape tape;
  /// The phase at time 0, and what each step adds to it.
  int64_t first_phase = 0;
  int64_t drift = 0;
};

class Stencil {
 public:
  /// Gets the sum of the counts at the far side: the end, or the start when going backward.
  using Reader = std::function<void(const Count& total)>;

  Stencil(const Course& course, bool backward, Context& context);

  /// The counts before the first step.
  [[nodiscard]] Layer first_layer();
  /// `read`, if given, is called after each step.
  void advance(Layer& layer, int64_t steps, const Reader& read = {});
  [[nodiscard]] Count total(const Layer& layer) const;

 private:
  struct Stage {
    int64_t phase = 0;
    /// Added to every shift: the phase has wrapped round the period.
    int64_t wrap = 0;
    /// How many walks set out from the near side.
    uint64_t weight = 0;
    bool stops = false;
  };
  // Aligned so that threads share no cache line.
  struct alignas(64) Tally {
    /// By plane, then by stage.
    std::vector<Total> totals;
    bool carried = false;
  };

  void write_recipe();
  void confine(Layer& layer, Span times);
  void plan_block(Layer& layer, int steps, bool last, bool reads);
  void run_block(Layer& layer, int worker, Barrier& barrier);
  void finish_block(Layer& layer, const Reader& read);
  void step(const Stage& stage, std::byte* out, const std::byte* in, Span range, bool lowest) const;
  void set_out(std::byte* plane, int64_t phase, Span range, uint64_t weight) const;
  void stop(std::byte* plane, int64_t phase, Span range) const;
  void add_up(const std::byte* plane, int64_t phase, Span range, Total& total) const;
  [[nodiscard]] Count count_of(size_t planes, const std::function<Total(size_t plane)>& total) const;
  [[nodiscard]] uint64_t weight_at(int64_t time) const;
  [[nodiscard]] size_t plane_bytes() const { return tape_.length() * kernels_.bytes; }
  [[nodiscard]] Span everywhere() const { return {tape_.margin(), tape_.length() - tape_.margin() - 1}; }

  const Course& course_;
  const Tape& tape_;
  const Arithmetic& arithmetic_;
  Context& context_;
  bool backward_;
  Kernels kernels_;
  Recipe recipe_;
  Runs near_side_;
  Runs far_side_;
  Runs stops_;
  Lease lease_;
  int steps_in_block_ = 1;
  int limb_bits_ = 0;
  /// The other array of the stencil. All planes take turns with it.
  Layer spare_;
  /// The rays' running sums, and then the carries.
  Layer scratch_;
  size_t rays_ = 0;

  // The block of steps in hand.
  std::vector<Stage> stages_;
  Tiling tiling_;
  std::vector<Tally> tallies_;
  bool reads_ = false;
};

}  // namespace wc::steps
