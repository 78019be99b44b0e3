#include "engines/stencil/passes.hpp"

#include <cmath>
#include <numeric>

#include "engines/stencil/tape_answer.hpp"
#include "model/heading.hpp"

namespace wc::steps {
namespace {

// A slice is long enough to pay for starting threads, and short enough for smooth progress.
constexpr double kSecondsInSlice = 0.05;
constexpr int kSamples = 8;
constexpr int kSamplesForProgress = 128;

double planes_at(const Walks& walks, const Box& box, double steps) {
  if (!walks.system->arithmetic.is_exact()) return 1;
  const double bits_each = std::log2(growth_per_step(walks.system->moves, box));
  return std::ceil((steps * bits_each + std::log2(box.volume() + 2)) / (63 - std::max(16.0, bits_each)));
}

double count_bytes(const Arithmetic& arithmetic) {
  return arithmetic.is_exact() ? sizeof(uint64_t) : Numbers::bytes_each(arithmetic);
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

// Of the steps from `done` to `done + steps`, on one thread.
double seconds_of(const Walks& walks, const Cone& cone, int64_t done, int64_t steps) {
  const System& system = *walks.system;
  const int64_t middle = done + steps / 2;
  const int64_t time = walks.backward ? walks.steps - middle : middle;
  const Box box = cone.box({time, time});
  double additions = 0;
  for (const Move& move : system.moves)
    additions += move.ray ? 16 : move.guarded ? 3 : 2 * std::log2(move.ways) + 1;
  const bool in_step = (walks.backward ? walks.end : walks.start).is_single() &&
                       !(walks.backward ? walks.early_end : walks.late_start);
  const double cells = cells_on_board(system.board, box) / (in_step ? spacing_in(box, system.moves) : 1);
  // Adding approximations also compares and scales them.
  const double bytes = cells * count_bytes(system.arithmetic) * (system.arithmetic.is_approx() ? 2.5 : 1);
  constexpr double kSecondsForACall = 2e-8;
  return static_cast<double>(steps) * planes_at(walks, box, static_cast<double>(middle)) *
         (kSecondsForACall + kSecondsPerByteAndMove * bytes * additions);
}

double sampled_seconds(const Walks& walks, const Cone& cone, int samples) {
  const int64_t slice = walks.steps / samples + 1;
  double seconds = 0;
  for (int64_t done = 0; done < walks.steps; done += slice) {
    seconds += seconds_of(walks, cone, done, std::min(slice, walks.steps - done));
  }
  return seconds;
}

}  // namespace

Cost cost_of(const Walks& walks) {
  const System& system = *walks.system;
  const Cone cone(walks);
  Cost cost{.box = cone.box({0, walks.steps})};
  const double positions = most_positions(system.moves, cost.box);
  const double cells = cells_on_board(system.board, cost.box);
  cost.least_plane_bytes = count_bytes(system.arithmetic) * cells / spacing_in(cost.box, system.moves) /
                           (system.board.is_shaped() ? 2 : 1);
  // The mask, the spans of lines, and the runs of starts and ends.
  const bool whole_side =
      !(walks.backward ? walks.end : walks.start).is_listed() || system.ends_absorb;
  cost.tape_bytes = positions * (whole_side ? 64 : 8) + 8192;
  cost.plane_bytes = positions * count_bytes(system.arithmetic) + 512;
  cost.planes = planes_at(walks, cost.box, static_cast<double>(walks.steps));
  cost.spare_planes += static_cast<double>(std::ranges::count_if(system.moves, &Move::ray)) +
                       (system.arithmetic.is_exact() ? 1 : 0);
  constexpr double kSecondsToSetUp = 5e-6;
  constexpr double kSecondsToFillACell = 1.5e-9;
  cost.seconds = kSecondsToSetUp + kSecondsToFillACell * cells + sampled_seconds(walks, cone, kSamples);
  return cost;
}

void run_pass(const Course& course, Stencil& stencil, Layer& layer, const Stencil::Reader& read, Share share,
              Context& context) {
  const Walks& walks = course.walks;
  if (walks.steps == 0) return;
  const double each = seconds_of(walks, course.cone, walks.steps / 2, 1);
  // Whole blocks of steps, for any of the usual block lengths.
  constexpr int64_t kRound = 16;
  const double rounds = kSecondsInSlice / (each * kRound);
  const int64_t slice = std::max<int64_t>(static_cast<int64_t>(rounds), 1) * kRound;
  if (slice >= walks.steps) return stencil.advance(layer, walks.steps, read);
  const double in_all = sampled_seconds(walks, course.cone, kSamplesForProgress);
  double spent = 0;
  for (int64_t done = 0; done < walks.steps; done += slice) {
    const int64_t steps = std::min(slice, walks.steps - done);
    stencil.advance(layer, steps, read);
    spent += seconds_of(walks, course.cone, done, steps);
    context.report(share.at(std::min(spent / in_all, 1.0)));
  }
}

void read_totals(const Walks& walks, const Stencil::Reader& read, Share share, Context& context) {
  const Course course(walks, context);
  Stencil stencil(course, walks.backward, context);
  Layer layer = stencil.first_layer();
  read(stencil.total(layer));
  run_pass(course, stencil, layer, read, share, context);
}

Numbers numbers_of(const Walks& walks, Task task, Share share, Context& context) {
  if (task == Task::traffic) return traffic_of(walks, share, context);
  const Course course(walks, context);
  Layer layer;
  {
    Stencil stencil(course, walks.backward, context);
    layer = stencil.first_layer();
    run_pass(course, stencil, layer, {}, share, context);
  }
  return with_ring(walks.system->arithmetic, [&](const auto& ring) {
    return gather(*walks.system, task, course.tape, ring, context,
                  [&](int64_t phase, int64_t index, auto& value) {
                    if (phase == layer.phase) layer.read(ring, index, value);
                  });
  });
}

}  // namespace wc::steps
