// One step of the stencil, on a stretch of cells: the four steps of system/layers.hpp, and then the payment.
#pragma once

#include "engines/stencil/payments.hpp"
#include "system/flat_masks.hpp"

namespace wc::stencil {

struct Step {
  int64_t time = 0;
  int64_t phase = 0;
  /// Added to every shift: the phase has wrapped round the period.
  int64_t wrap = 0;
  /// How many walks set out from each cell of the near side.
  uint64_t weight = 0;
};

/// Stores a residue as the count at an index.
void store_residue(const LaneKernels& kernels, std::byte* plane, int64_t index, uint64_t residue);

/// The near side is the start, or the end when going backward. The far side is the other.
class Stepper {
 public:
  Stepper(const Course& course, bool backward, Context& context);

  /// How many running sums `run_ray` makes. They need a plane for each ray.
  [[nodiscard]] int64_t ray_sheets() const { return std::ssize(ray_shifts_) * course_.sheets(); }
  /// Sums one sheet along one ray, over the whole board.
  void run_ray(int64_t ray_sheet, std::byte* ray_sums, const std::byte* in, int64_t phase) const;

  /// Adds up the counts one move back.
  void move(const Step& step, std::byte* out, const std::byte* in, const std::byte* ray_sums,
            Span range) const;
  /// Adds the walks that set out, and lands on the marked cells.
  void land(const Step& step, std::byte* plane, Span range) const;
  /// Clears the cells that no move leaves.
  void stop(std::byte* plane, int64_t phase, Span range) const;
  /// Adds the walks that may end where they are.
  void add_up(const std::byte* plane, int64_t phase, Span range, LaneSum& total) const;
  [[nodiscard]] const Payments& payments() const { return payments_; }

 private:
  /// Some cells, in some of the sheets.
  struct States {
    Runs places;
    std::vector<int64_t> sheets;
  };

  /// One landing of a far move, for one transition. `from` and `to` are in the sheets of the least sum.
  struct FarHop {
    int64_t place = 0;
    int64_t to = 0;
    int64_t from = 0;
  };

  template <class Visit>
  void for_each_run(const States& states, int64_t phase, Span range, Visit visit) const;
  void lay_out_factors(Context& context);
  void list_far_hops(bool backward, Context& context);
  void apply(const LayerMap& map, std::byte* plane, int64_t index) const;

  const Course& course_;
  const LaneKernels& kernels_;
  Layers layers_;
  FlatMasks masks_;
  /// A sheet for each, laid out like the masks.
  Plane factors_;
  Lease factors_lease_;
  int64_t drift_;
  Payments payments_;
  LineProgram program_;
  std::vector<int64_t> ray_shifts_;
  /// Each has the open cells, and then the closed ones.
  std::array<States, 2> seeds_;
  std::array<States, 2> goals_;
  std::array<States, 2> stops_;
  /// By rising place.
  std::vector<std::pair<int64_t, const LayerMap*>> marks_;
  Lease lease_;
  /// By rising place.
  std::vector<FarHop> far_hops_;
  Lease far_hops_lease_;
};

}  // namespace wc::stencil
