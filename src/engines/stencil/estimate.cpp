#include "engines/stencil/estimate.hpp"

#include <fmt/format.h>

#include <numeric>

#include "engines/stencil/stencil.hpp"
#include "model/heading.hpp"
#include "model/slices.hpp"
#include "passes/ranking.hpp"
#include "passes/replay.hpp"
#include "system/bounds.hpp"
#include "system/flat_masks.hpp"

namespace wc::stencil {
namespace {

constexpr int kSamples = 8;
// With 32 saved snapshots, a million steps are each taken 6 times.
constexpr Span kSavedSnapshots{6, 32};
// Exact counts are planned as if every move were always legal. Walls seldom cut their length to less
// than this share.
constexpr double kLeastShareOfPlanes = 0.25;

LaneKernels kernels_of(const System& system, Simd simd) {
  return lanes::kernels_for(simd, system.arithmetic, system.objective.has_value());
}

double planes_at(const Walks& walks, const Box& box, double steps) {
  const System& system = *walks.system;
  if (!system.arithmetic.is_exact()) return 1;
  const double bits_each = std::log2(growth_per_move(system.moves, box));
  const double free_bits = std::max(16.0, bits_each + std::log2(system.layers->standing));
  return std::ceil((steps * bits_each + std::log2(box.volume() + 2)) / (63 - free_bits));
}

// Walks from one cell stand, at any one time, on the lattice that the differences of the moves span. About
// one cell of the box in this many lies on it.
double spacing_in(const Box& box, const Moves& moves) {
  constexpr size_t kMovesTried = 6;
  constexpr int64_t kLongestTried = 1 << 16;
  if (moves.has_rays()) return 1;
  std::array<Cell, kMovesTried> gaps{Cell{0, 0, moves.axes == 2 ? 1 : 0}};
  size_t count = 1;
  for (size_t i = 1; i < std::min(moves.size(), kMovesTried); ++i) {
    const Cell gap = moves[i].step - moves[0].step;
    if (dot(gap, gap) < Int128{kLongestTried} * kLongestTried) gaps[count++] = gap;
  }
  int64_t index = 0;
  for (size_t i = 0; i < count; ++i) {
    for (size_t j = 0; j < i; ++j) {
      for (size_t k = 0; k < j; ++k)
        index = std::gcd(index, static_cast<int64_t>(dot(cross(gaps[i], gaps[j]), gaps[k])));
    }
  }
  // With index 0 the lattice lacks a dimension.
  const int64_t thinnest = std::min({box.rows(), box.cols(), moves.axes == 3 ? box.depth() : kFar});
  return static_cast<double>(index != 0 ? index : std::max<int64_t>(thinnest, 1));
}

double cells_in_use(const Walks& walks, const Box& box) {
  const bool in_step = (walks.backward ? walks.end : walks.start).is_single() && !walks.by_cost &&
                       !(walks.backward ? walks.early_end : walks.late_start);
  return cells_on_board(walks.system->board, box) / (in_step ? spacing_in(box, walks.system->moves) : 1);
}

double sheets_in_plane(const Walks& walks) {
  return static_cast<double>(sums_of(walks).size()) * walks.system->layers->standing;
}

}  // namespace

Work work_of_steps(const Walks& walks, const Reachable& reachable, int64_t done, int64_t steps, Simd simd) {
  const int64_t middle = done + steps / 2;
  const int64_t time = walks.backward ? walks.steps - middle : middle;
  const Box box = reachable.box({time, time});
  return static_cast<double>(steps) * planes_at(walks, box, static_cast<double>(middle)) *
         work_of_step(walks, kernels_of(*walks.system, simd), cells_in_use(walks, box));
}

int64_t snapshots_to_save(const Walks& walks, const Context& context) {
  if (context.eager()) return 2;
  const System& system = *walks.system;
  const Box box = Reachable(walks).box({0, walks.steps});
  const double each = (planes_at(walks, box, static_cast<double>(walks.steps)) * sheets_in_plane(walks) +
                       waiting_sheets(walks)) *
                      most_positions(system.moves, box) *
                      static_cast<double>(kernels_of(system, context.simd()).bytes);
  int64_t saved = kSavedSnapshots.hi;
  while (saved > kSavedSnapshots.lo && !context.fits(static_cast<double>(saved + 8) * each)) --saved;
  return saved;
}

Estimate estimate_of(const Walks& walks, const Context& context) {
  const System& system = *walks.system;
  const Reachable reachable(walks);
  const Box box = reachable.box({0, walks.steps});
  const auto steps = static_cast<double>(walks.steps);
  const double sheets = sheets_in_plane(walks);
  const double planes = planes_at(walks, box, steps);
  const bool exact = system.arithmetic.is_exact();
  const bool traffic = system.task == Task::traffic;
  const bool replays = traffic || system.task == Task::routes;

  Work pass;
  const int64_t slice = walks.steps / kSamples + 1;
  for (int64_t done = 0; done < walks.steps; done += slice)
    pass += work_of_steps(walks, reachable, done, std::min(slice, walks.steps - done), context.simd());

  // Memory, in counts for each cell.
  const auto count_bytes = static_cast<double>(kernels_of(system, context.simd()).bytes);
  const double spare =
      sheets * (1 + static_cast<double>(std::ranges::count_if(system.moves, &Move::ray)) + (exact ? 1 : 0));
  const auto counts_with = [&](double limbs, int64_t saved) {
    const double snapshot = limbs * sheets + waiting_sheets(walks);
    return replays ? snapshot * static_cast<double>(saved + 3) + 2 * spare + 6 + 3 * limbs : snapshot + spare;
  };
  const double positions = most_positions(system.moves, box);
  const double least_cells = cells_on_board(system.board, box) /
                             (walks.by_cost ? 1 : spacing_in(box, system.moves)) /
                             (system.board.is_shaped() ? 4 : 2);
  const double numbers = system.numbers();
  const double answer =
      numbers * (Numbers::bytes_each(system.arithmetic) + (is_series(system.task) ? 16 : 0));
  const double long_numbers = !exact ? 0 : is_atlas(system.task) ? std::min(numbers, box.volume()) : numbers;
  // The masks, the spans of lines, the costs, and the runs of starts and ends.
  const bool lists_side =
      !(walks.backward ? walks.end : walks.start).is_listed() || system.ends_absorb || replays;
  const double for_board =
      (lists_side ? 64 : 8) +
      (replays ? 2 : 1) *
          (FlatMasks::bytes(system, 1) + count_bytes * static_cast<double>(system.layers->factors.size())) +
      (system.has(kCounter | kObjective) ? 40 + 2.0 * static_cast<double>(cost_bits(walks).size()) : 0);
  const double least_planes = std::ceil(kLeastShareOfPlanes * planes);

  Estimate estimate{.work = pass + 150 * kAllocation +
                            (1.5 * cells_on_board(system.board, box) + 2 * numbers) * kScalarAddition +
                            cells_in_use(walks, box) * count_bytes * counts_with(planes, 0) * kFreshByte,
                    .bytes = answer + positions * for_board + 16384 +
                             160.0 * static_cast<double>(system.layers->transitions.size()) +
                             counts_with(planes, kSavedSnapshots.hi) * (positions * count_bytes + 2048) +
                             long_numbers * (8 * planes + 40),
                    .least_bytes = answer +
                                   counts_with(least_planes, kSavedSnapshots.lo) * least_cells * count_bytes +
                                   std::min(long_numbers, least_cells) * least_planes,
                    .threads = threads_for_steps(1 / std::max(steps, 1.0) * pass, steps, context)};
  if (replays) estimate.work += 2 * replay_passes(steps + 1, kSavedSnapshots.hi) * pass;
  if (traffic) {
    const Work product =
        exact ? 2 * kBigAddition + planes * planes / 8 * kLimbProduct + 2 * planes * kScalarAddition
              : kModularProduct;
    estimate.work +=
        steps * sheets * cells_in_use(walks, reachable.box({walks.steps / 2, walks.steps / 2})) * product;
  }
  if (system.task == Task::routes) estimate.bytes += routes::batch_for(system, true, context).bytes;
  if (exact && planes > 4) {
    estimate.advice = fmt::format("the exact count may have {:.2g} digits, and --mod would keep it short",
                                  steps * std::log10(growth_per_move(system.moves, box)));
  }
  return estimate;
}

}  // namespace wc::stencil
