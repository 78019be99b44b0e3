// Steps go in blocks, so that a block passes through memory once and threads meet once for each plane.
#include "engines/stencil/stencil.hpp"

#include <bit>

#include "system/bounds.hpp"

namespace wc::stencil {
namespace {

constexpr int kStepsInBlock = 16;
// The free bits above a limb: more would waste words, fewer would mean more passes through memory.
constexpr double kRoomAboveLimb = 0x1p16;
// What a step writes should still be in the first-level cache when the next one reads it.
constexpr int64_t kStretchBytes = 8 << 10;
constexpr int64_t kShortestStretch = 512;
// Runs are found for this share of the time since the start or until the end, whichever is less. That
// makes them about as much too wide.
constexpr int64_t kRunsLastDivisor = 64;

}  // namespace

Work work_of_step(const Walks& walks, const LaneKernels& kernels, double cells) {
  const System& system = *walks.system;
  const Layers& layers = *system.layers;
  const auto bits = static_cast<double>(cost_bits(walks).size());
  double additions =
      layers.standing * (3 * bits + (system.closed_passable ? 3 : 0) + (system.objective ? 1 : 0));
  for (const Transition& transition : layers.transitions) {
    if (transition.from >= layers.standing || transition.to >= layers.standing) continue;
    additions +=
        system.moves[transition.move].guarded || transition.mask != kNoMask || transition.factor != kNoFactor
            ? 3
            : 2 * std::bit_width(transition.ways) - 1;
  }
  // A running sum along a row is made one cell at a time.
  const double rays = layers.standing * static_cast<double>(std::ranges::count_if(system.moves, &Move::ray));
  const double calls = layers.standing * (1 + bits + static_cast<double>(layers.marks.size()));
  return static_cast<double>(sums_of(walks).size()) *
         (kernels.work_of_additions(cells * additions) + (0.7 * rays * cells + 20 * calls) * kScalarAddition);
}

int threads_for_steps(const Work& each, double steps, const Context& context) {
  // Threads meet a few times in each block, which takes about a microsecond.
  constexpr double kMeetingsAThreadIsWorth = 50;
  return context.threads_for(each.seconds() * std::min(steps, kStepsInBlock * kMeetingsAThreadIsWorth));
}

Stencil::Stencil(const Course& course, bool backward, Context& context, bool defers_payment)
    : course_(course),
      backward_(backward),
      defers_payment_(defers_payment),
      is_exact_(course.walks.system->arithmetic.is_exact()),
      stepper_(course, backward, context),
      work_of_step_(work_of_step(course.walks, course.kernels, static_cast<double>(course.board.length()))) {
  spare_.planes.push_back(spare_.new_plane(course.plane_bytes(), context));
  ray_sums_ = spare_.new_plane(stepper_.ray_sheets() * course.pitch * course.kernels.bytes, context);
  // A ray reaches along the whole board, so its next step must wait for all of this one.
  steps_in_block_ = !ray_sums_.empty() ? 1 : context.eager() ? 3 : kStepsInBlock;
  if (is_exact_) {
    const double growth = growth_per_move(course.walks.system->moves, course.board.layout().box);
    // The counts of all the layers may flow into one.
    double in_block = growth * course.layers.standing;
    int steps = 1;
    for (; steps < steps_in_block_ && in_block * growth <= kRoomAboveLimb; ++steps) in_block *= growth;
    steps_in_block_ = steps;
    limb_bits_ = std::countl_zero(static_cast<uint64_t>(in_block) - 1);
    carries_ = spare_.new_plane(course.plane_bytes(), context);
  }
  tiling_.reach = course.board.margin();
  const int64_t stretch = std::max(kStretchBytes / course.kernels.bytes / course.sheets(), kShortestStretch);
  tiling_.stretch = context.eager() ? FlatBoard::kGrain : stretch & -FlatBoard::kGrain;
}

uint64_t Stencil::weight_at(int64_t time) const {
  const Walks& walks = course_.walks;
  const int64_t length = backward_ ? time : walks.steps - time;
  if (backward_ ? walks.early_end : walks.late_start) return walks.weight(length);
  return length == walks.steps ? 1 : 0;
}

Snapshot Stencil::first_snapshot(Context& context) const {
  Snapshot counts;
  counts.time = backward_ ? course_.walks.steps : 0;
  counts.phase = course_.phase_at(counts.time);
  counts.limb_bits = limb_bits_;
  const auto waiting = static_cast<size_t>(waiting_sheets(course_.walks));
  counts.waiting = counts.new_plane(waiting * course_.pitch * course_.kernels.bytes, context);
  counts.planes.push_back(counts.new_plane(course_.plane_bytes(), context));
  counts.runs = {course_.everywhere()};
  std::byte* plane = counts.planes[0].data();
  stepper_.land({counts.time, counts.phase, 0, weight_at(counts.time)}, plane, course_.everywhere());
  if (!defers_payment_)
    stepper_.payments().pay(plane, counts.waiting, counts.time, counts.phase, course_.everywhere());
  return counts;
}

void Stencil::read_totals(const Snapshot& counts, const Reader& read) const {
  std::vector<LaneSum> sums(counts.planes.size());
  for (size_t plane = 0; plane < sums.size(); ++plane) {
    for (const Span run : counts.runs)
      stepper_.add_up(counts.planes[plane].data(), counts.phase, run, sums[plane]);
  }
  read(counts.time, sums);
}

// Stepping more cells than matter is harmless, so one set of runs serves a stretch of time.
void Stencil::confine(Snapshot& counts, Span times, bool eager) {
  const auto covers = [&](const Snapshot& other) { return overlap(other.times, times) == times; };
  const int64_t bytes = course_.kernels.bytes;
  if (!covers(counts) && covers(spare_)) {
    counts.confine(spare_.runs, spare_.times, bytes, course_.pitch);
  } else if (!covers(counts)) {
    const int64_t more = eager ? 0 : std::min(times.lo, course_.walks.steps - times.hi) / kRunsLastDivisor;
    (backward_ ? times.lo : times.hi) += backward_ ? -more : more;
    counts.confine(!ray_sums_.empty()
                       ? Runs{course_.everywhere()}
                       : course_.board.runs_inside(course_.reachable.polygon(times), course_.kernels.grain),
                   times, bytes, course_.pitch);
  }
  if (spare_.times != counts.times) spare_.confine(counts.runs, counts.times, bytes, course_.pitch);
}

// Does what the last step left undone, so that the caller could see the counts before it.
void Stencil::finish_step(Snapshot& counts) const {
  for (Plane& plane : counts.planes) {
    if (!backward_) stepper_.stop(plane.data(), counts.phase, course_.everywhere());
    if (!defers_payment_ || stepper_.payments().empty()) continue;
    for (const Span run : counts.runs)
      stepper_.payments().pay(plane.data(), counts.waiting, counts.time, counts.phase, run);
  }
}

void Stencil::plan_block(Snapshot& counts, int steps, bool eager) {
  confine(counts, backward_ ? Span{counts.time - steps, counts.time} : Span{counts.time, counts.time + steps},
          eager);
  steps_.clear();
  const int64_t period = course_.board.period();
  for (int i = 0; i < steps; ++i) {
    counts.time += backward_ ? -1 : 1;
    counts.phase += backward_ ? -course_.drift : course_.drift;
    const int64_t wrap = counts.phase < 0 ? 1 : counts.phase >= period ? -1 : 0;
    counts.phase += wrap * period;
    steps_.push_back({counts.time, counts.phase, wrap, weight_at(counts.time)});
  }
  tiling_.runs = &counts.runs;
  tiling_.stages = steps + (is_exact_ ? 1 : 0);
  tiling_.cut(static_cast<int>(tallies_.size()));
  for (Tally& tally : tallies_) tally.totals.assign(reads_ ? counts.planes.size() * steps : 0, {});
}

// After the block's last step comes the carry, for exact counts.
void Stencil::take_step(Snapshot& counts, size_t plane, int index, Span range, Tally& tally) {
  const std::array<std::byte*, 2> arrays{counts.planes[plane].data(), spare_.planes[0].data()};
  const std::byte* in = arrays[index & 1];
  if (index == std::ssize(steps_)) {
    for (int64_t at = 0; at < std::ssize(carries_); at += course_.pitch * course_.kernels.bytes)
      tally.carried |=
          course_.kernels.carry(arrays[0] + at, in + at, &carries_[at], plane == 0, limb_bits_, range);
    return;
  }
  Step step = steps_[index];
  if (plane > 0) step.weight = 0;
  const bool is_last = step.time == last_time_;
  std::byte* out = arrays[~index & 1];
  stepper_.move(step, out, in, ray_sums_.empty() ? nullptr : ray_sums_.data(), range);
  const bool stops = course_.walks.system->ends_absorb;
  if (stops && backward_) stepper_.stop(out, step.phase, range);
  stepper_.land(step, out, range);
  if (!stepper_.payments().empty() && !(is_last && defers_payment_))
    stepper_.payments().pay(out, counts.waiting, step.time, step.phase, range);
  if (reads_) stepper_.add_up(out, step.phase, range, tally.totals[plane * steps_.size() + index]);
  if (stops && !backward_ && !is_last) stepper_.stop(out, step.phase, range);
}

void Stencil::run_block(Snapshot& counts, int worker, Barrier& barrier, Context& context) {
  const int64_t workers = std::ssize(tallies_);
  const auto meet = [&] {
    if (workers > 1) barrier.arrive_and_wait(context);
  };
  meet();
  const size_t planes = counts.planes.size();
  Tally& tally = tallies_[worker];
  Pulse pulse(context);
  for (size_t plane = 0; plane < planes; ++plane) {
    const auto work = [&](int index, Span range) {
      take_step(counts, plane, index, range, tally);
      pulse(course_.sheets() * (range.size() / 16 + 1));
    };
    if (!ray_sums_.empty()) {
      for (int64_t sheet = worker; sheet < stepper_.ray_sheets(); sheet += workers, pulse(course_.pitch))
        stepper_.run_ray(sheet, ray_sums_.data(), counts.planes[plane].data(), steps_[0].phase);
      meet();
    }
    tally.carried = false;
    tiling_.sweep_segment(worker, work);
    meet();
    tiling_.fill_wedge(worker, work);
    meet();
  }
}

void Stencil::finish_block(Snapshot& counts, const Reader& read, Context& context) {
  const size_t steps = steps_.size();
  std::vector<LaneSum> sums;
  for (size_t index = 0; reads_ && index < steps; ++index) {
    sums.assign(counts.planes.size(), {});
    for (size_t plane = 0; plane < sums.size(); ++plane) {
      for (const Tally& tally : tallies_) sums[plane].add(tally.totals[plane * steps + index]);
    }
    read(steps_[index].time, sums);
  }
  if (!is_exact_ && steps % 2 == 1) counts.planes[0].swap(spare_.planes[0]);
  for (bool carried = std::ranges::any_of(tallies_, &Tally::carried); std::exchange(carried, false);) {
    counts.planes.push_back(counts.new_plane(course_.plane_bytes(), context));
    for (int64_t at = 0; at < std::ssize(carries_); at += course_.pitch * course_.kernels.bytes) {
      std::byte* top = &counts.planes.back()[at];
      for (const Span run : counts.runs)
        carried |= course_.kernels.carry(top, top, &carries_[at], false, limb_bits_, run);
    }
  }
  context.poll();
}

void Stencil::advance(Snapshot& counts, int64_t steps, Context& context, const Reader& read) {
  if (steps == 0) return;
  finish_step(counts);
  last_time_ = counts.time + (backward_ ? -steps : steps);
  assert(0 <= last_time_ && last_time_ <= course_.walks.steps);
  reads_ = static_cast<bool>(read);
  int workers = threads_for_steps(
      work_of_step_, static_cast<double>(steps) * static_cast<double>(counts.planes.size()), context);
  const int64_t wedges_that_fit = course_.everywhere().size() / (2 * course_.board.margin());
  workers = static_cast<int>(std::clamp<int64_t>(wedges_that_fit / 2, 1, workers));
  const int64_t block =
      workers == 1 ? steps_in_block_ : std::clamp<int64_t>(wedges_that_fit / workers - 1, 1, steps_in_block_);
  tallies_.resize(workers);
  Barrier barrier(workers);
  run_workers(context, workers, [&](int worker) {
    for (int64_t left = steps; left > 0; left -= block) {
      if (worker == 0) plan_block(counts, static_cast<int>(std::min(left, block)), context.eager());
      run_block(counts, worker, barrier, context);
      if (worker == 0) finish_block(counts, read, context);
    }
  });
}

}  // namespace wc::stencil
