#include "engines/stencil/passes.hpp"

#include "engines/stencil/estimate.hpp"

namespace wc::stencil {
namespace {

// A slice is long enough to pay for starting threads, and short enough for smooth progress.
constexpr double kSecondsInSlice = 0.05;
constexpr int kSamplesForProgress = 128;

template <class Ring>
Answer totals_in(const Ring& ring, const Walks& walks, Share share, Context& context) {
  const System& system = *walks.system;
  Results<Ring> results(system, ring, 0, context);
  const Course course(walks, context);
  Stencil stencil(course, walks.backward, context);
  Snapshot counts = stencil.first_snapshot(context);
  const Stencil::Reader add = [&](int64_t time, std::span<const LaneSum> sums) {
    const int64_t length = walks.backward ? walks.steps - time : time;
    if (walks.weight(length) != 0)
      results.add(system.task == Task::count ? 0 : length, counts.joined(ring, sums));
  };
  const bool every_length = walks.early_end || walks.late_start;
  if (!every_length) run_pass(course, stencil, counts, {}, share, context);
  stencil.read_totals(counts, add);
  if (every_length) run_pass(course, stencil, counts, add, share, context);
  return std::move(results).finish();
}

template <class Ring>
Answer cells_in(const Ring& ring, const Walks& walks, Share share, Context& context) {
  const System& system = *walks.system;
  const Course course(walks, context);
  const Snapshot counts = last_snapshot(course, share, context);
  const std::vector<int64_t> sheets =
      course.sheets_of(walks.backward ? course.layers.first : course.layers.last, !walks.backward);
  Results<Ring> results(system, ring, system.window.volume(), context);
  Pulse pulse(context);
  typename Ring::Value term{};
  course.board.for_each([&](Cell cell, int64_t phase, int64_t index) {
    pulse(std::ssize(sheets) * std::ssize(counts.planes));
    const std::optional<int64_t> slot =
        is_atlas(system.task) ? system.window.index(cell) : system.term_at(cell);
    if (phase != counts.phase || !slot) return;
    typename Ring::Value sum{};
    for (const int64_t sheet : sheets) {
      counts.read(ring, sheet + index, term);
      ring.add(sum, term);
    }
    if (!is_atlas(system.task)) return results.add(*slot, sum);
    results.put(*slot, std::move(sum));
  });
  return std::move(results).finish();
}

}  // namespace

void run_pass(const Course& course, Stencil& stencil, Snapshot& counts, const Stencil::Reader& read,
              Share share, Context& context) {
  const Walks& walks = course.walks;
  if (walks.steps == 0) return;
  const auto seconds_of = [&](int64_t done, int64_t steps) {
    return work_of_steps(walks, course.reachable, done, std::min(steps, walks.steps - done), context.simd())
        .seconds();
  };
  // Whole blocks of steps, for any of the usual block lengths.
  constexpr int64_t kRound = 16;
  const double rounds = kSecondsInSlice / (seconds_of(walks.steps / 2, 1) * kRound);
  const int64_t slice = std::max<int64_t>(static_cast<int64_t>(rounds), 1) * kRound;
  if (slice >= walks.steps) return stencil.advance(counts, walks.steps, context, read);
  const int64_t sample = walks.steps / kSamplesForProgress + 1;
  double in_all = 0;
  for (int64_t done = 0; done < walks.steps; done += sample) in_all += seconds_of(done, sample);
  double spent = 0;
  for (int64_t done = 0; done < walks.steps; done += slice) {
    stencil.advance(counts, std::min(slice, walks.steps - done), context, read);
    spent += seconds_of(done, slice);
    share.report(context, std::min(spent / in_all, 1.0));
  }
}

Snapshot last_snapshot(const Course& course, Share share, Context& context) {
  Stencil stencil(course, course.walks.backward, context);
  Snapshot counts = stencil.first_snapshot(context);
  run_pass(course, stencil, counts, {}, share, context);
  return counts;
}

Replay<Snapshot> replay_of(Stencil& stencil, const Walks& walks, Context& context) {
  const int64_t saved = snapshots_to_save(walks, context);
  return {stencil.first_snapshot(context), saved,
          [&stencil](const Snapshot& counts, int64_t /*from*/, int64_t steps, Context& own) {
            Snapshot later = counts.copy(own);
            stencil.advance(later, steps, own);
            return later;
          }};
}

Answer answer_for(const Walks& walks, Share share, Context& context) {
  const Task task = walks.system->task;
  assert(task != Task::routes);
  if (task == Task::traffic) return traffic_of(walks, share, context);
  return with_lane_ring(*walks.system, [&](const auto& ring) {
    return task == Task::count || task == Task::series_by_steps ? totals_in(ring, walks, share, context)
                                                                : cells_in(ring, walks, share, context);
  });
}

}  // namespace wc::stencil
