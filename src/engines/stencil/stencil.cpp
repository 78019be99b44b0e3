// Steps go in blocks, so that a block passes through memory once and threads meet once for each plane.
#include "engines/stencil/stencil.hpp"

#include <bit>
#include <cstring>

namespace wc::steps {
namespace {

constexpr int kStepsInBlock = 16;
// The free bits above a limb: more would waste words, fewer would mean more passes through memory.
constexpr double kRoomAboveLimb = 0x1p16;
// What a stage writes should still be in the first-level cache when the next one reads it.
constexpr int64_t kStretchBytes = 8 << 10;
// Runs are found for this share of the time since the start or until the end, whichever is less. That
// makes them about as much too wide.
constexpr int64_t kRunsLastDivisor = 64;

int64_t modulo(Int128 value, int64_t period) {
  return static_cast<int64_t>((value % period + period) % period);
}

Layout layout_of(const Walks& walks, const Cone& cone, Context& context) {
  const Ends& near = walks.backward ? walks.end : walks.start;
  return lay_out(*walks.system, cone.box({0, walks.steps}),
                 near.is_listed() ? std::span(near.cells) : std::span<const Cell>(),
                 walks.backward ? walks.early_end : walks.late_start, context);
}

// Calls visit(indices) for the places of one phase that lie in `range`.
template <class Visit>
void for_each_place(const Runs& places, int64_t base, Span range, Visit visit) {
  for_each_part(places, {base + range.lo, base + range.hi}, [&](Span part) {
    visit(Span{part.lo - base, part.hi - base});
  });
}

template <class Stored, class Ring>
void add_to_each(const Ring& ring, std::byte* plane, Span range, uint64_t weight) {
  auto* values = reinterpret_cast<Stored*>(plane);
  for (int64_t i = range.lo; i <= range.hi; ++i) {
    typename Ring::Value sum = values[i];
    ring.add(sum, ring.from(weight));
    values[i] = static_cast<Stored>(sum);
  }
}

}  // namespace

double growth_per_step(const Moves& moves, const Box& box) {
  const auto longest = static_cast<double>(std::max({box.rows(), box.cols(), box.depth()}));
  double growth = 0;
  for (const Move& move : moves) growth += static_cast<double>(move.ways) * (move.ray ? longest : 1);
  // At least 2, which also covers the one walk that may set out in each step.
  return std::max(growth, 2.0);
}

Course::Course(Walks of, Context& context)
    : walks(std::move(of)),
      cone(walks),
      tape(walks.system->board, layout_of(walks, cone, context), context) {
  if (tape.period() == 1) return;
  drift = modulo(tape.layout().offset(tape.layout().moves[0].step), tape.period());
  for (const Cell seed : (walks.backward ? walks.end : walks.start).cells) {
    const std::optional<int64_t> position = tape.position(seed);
    if (position)
      first_phase = modulo(*position - Int128{walks.backward ? walks.steps : 0} * drift, tape.period());
  }
}

int64_t Course::phase_at(int64_t time) const {
  return modulo(first_phase + Int128{time} * drift, tape.period());
}

Stencil::Stencil(const Course& course, bool backward, Context& context)
    : course_(course),
      tape_(course.tape),
      arithmetic_(course.walks.system->arithmetic),
      context_(context),
      backward_(backward),
      kernels_(kernels_for(context.simd(), arithmetic_)) {
  const System& system = *course.walks.system;
  const Ends& far = backward ? course.walks.start : course.walks.end;
  near_side_ = tape_.places(backward ? course.walks.end : course.walks.start, system.board.box);
  // Closed cells hold 0, so one long run adds up to the same as the open cells do.
  far_side_ =
      far.any ? Runs{{0, tape_.length() * tape_.period() - 1}} : tape_.places(far, system.board.box);
  if (system.ends_absorb) stops_ = tape_.places(system.end, system.board.box);
  const size_t runs = near_side_.capacity() + far_side_.capacity() + stops_.capacity();
  lease_ = context.reserve(static_cast<double>(runs * sizeof(Span)), "the starts and the ends");

  spare_.add_plane(plane_bytes(), context);
  write_recipe();
  // A ray reaches along the whole tape, so its next step must wait for all of this one.
  steps_in_block_ = rays_ > 0 ? 1 : context.eager() ? 3 : kStepsInBlock;
  if (arithmetic_.is_exact()) {
    const double growth = growth_per_step(system.moves, tape_.layout().box);
    double in_block = growth;
    int steps = 1;
    for (; steps < steps_in_block_ && in_block * growth <= kRoomAboveLimb; ++steps) in_block *= growth;
    steps_in_block_ = steps;
    limb_bits_ = std::countl_zero(static_cast<uint64_t>(in_block) - 1);
    scratch_.add_plane(plane_bytes(), context);
  }
  tiling_.reach = tape_.margin();
  tiling_.stretch = context.eager() ? Tape::kGrain : kStretchBytes / kernels_.bytes;
}

void Stencil::write_recipe() {
  const Layout& layout = tape_.layout();
  const int64_t sign = backward_ ? -1 : 1;
  recipe_.modulus = arithmetic_.is_modular() ? arithmetic_.modulus : Modulus{UINT64_MAX};
  for (const Move& move : layout.moves) {
    const int64_t shift = sign * (course_.drift - layout.offset(move.step)) / tape_.period();
    if (!move.ray && !move.guarded && move.ways == 1) {
      recipe_.plain.push_back(shift);
      continue;
    }
    Recipe::Special& special = recipe_.special.emplace_back(Recipe::Special{shift, move.ways});
    if (move.guarded) {
      // Octile moves have period 1, so a position is an index.
      special.guard = -sign * layout.offset({move.step.row, 0});
      special.other_guard = -sign * layout.offset({0, move.step.col});
    }
    if (move.ray) {
      scratch_.add_plane(plane_bytes(), context_);
      special.sums = scratch_.planes[rays_++].data();
    }
  }
}

uint64_t Stencil::weight_at(int64_t time) const {
  const Walks& walks = course_.walks;
  const int64_t length = backward_ ? time : walks.steps - time;
  if (backward_ ? walks.early_end : walks.late_start)
    return walks.weights.empty() ? 1 : walks.weights[length];
  return length == walks.steps ? 1 : 0;
}

Layer Stencil::first_layer() {
  Layer layer;
  layer.time = backward_ ? course_.walks.steps : 0;
  layer.phase = course_.phase_at(layer.time);
  layer.limb_bits = limb_bits_;
  layer.add_plane(plane_bytes(), context_);
  layer.runs = {everywhere()};
  set_out(layer.planes[0].data(), layer.phase, everywhere(), weight_at(layer.time));
  return layer;
}

void Stencil::set_out(std::byte* plane, int64_t phase, Span range, uint64_t weight) const {
  for_each_place(near_side_, phase * tape_.length(), range, [&](Span part) {
    if (arithmetic_.is_approx()) return add_to_each<Approx>(ApproxRing{}, plane, part, weight);
    const ModularRing ring{recipe_.modulus};
    if (kernels_.bytes == 4) return add_to_each<uint32_t>(ring, plane, part, weight);
    add_to_each<uint64_t>(ring, plane, part, weight);
  });
}

void Stencil::stop(std::byte* plane, int64_t phase, Span range) const {
  for_each_place(stops_, phase * tape_.length(), range, [&](Span part) {
    std::memset(plane + part.lo * kernels_.bytes, 0, part.size() * kernels_.bytes);
  });
}

void Stencil::add_up(const std::byte* plane, int64_t phase, Span range, Total& total) const {
  for_each_place(far_side_, phase * tape_.length(), range,
                 [&](Span part) { kernels_.add_up(plane, part, total); });
}

Count Stencil::count_of(size_t planes, const std::function<Total(size_t)>& total) const {
  if (arithmetic_.is_approx()) return Count(total(0).approx);
  if (arithmetic_.is_modular()) {
    return Count(Integer(static_cast<uint64_t>(total(0).words % (Uint128{recipe_.modulus.largest} + 1))));
  }
  Integer value;
  join_limbs(value, planes, limb_bits_, [&](size_t plane) { return total(plane).words; });
  return Count(std::move(value));
}

Count Stencil::total(const Layer& layer) const {
  constexpr int64_t kAtOnce = 1 << 20;
  return count_of(layer.planes.size(), [&](size_t plane) {
    Total total;
    for (int64_t lo = 0; lo < tape_.length(); lo += kAtOnce) {
      add_up(layer.planes[plane].data(), layer.phase, {lo, std::min(lo + kAtOnce, tape_.length()) - 1},
             total);
    }
    return total;
  });
}

// Stepping more cells than matter is harmless, so one set of runs serves a stretch of time.
void Stencil::confine(Layer& layer, Span times) {
  const auto covers = [&](const Layer& other) { return overlap(other.times, times) == times; };
  if (!covers(layer) && covers(spare_)) {
    layer.confine(spare_.runs, spare_.times, kernels_.bytes);
  } else if (!covers(layer)) {
    const int64_t last = course_.walks.steps;
    const int64_t more = context_.eager() ? 0 : std::min(times.lo, last - times.hi) / kRunsLastDivisor;
    (backward_ ? times.lo : times.hi) += backward_ ? -more : more;
    layer.confine(
        rays_ > 0 ? Runs{everywhere()} : tape_.runs_inside(course_.cone.polygon(times), kernels_.grain),
        times, kernels_.bytes);
  }
  if (spare_.times != layer.times) spare_.confine(layer.runs, layer.times, kernels_.bytes);
}

void Stencil::plan_block(Layer& layer, int steps, bool last, bool reads) {
  confine(layer, backward_ ? Span{layer.time - steps, layer.time} : Span{layer.time, layer.time + steps});
  stages_.clear();
  for (int i = 1; i <= steps; ++i) {
    layer.time += backward_ ? -1 : 1;
    layer.phase += backward_ ? -course_.drift : course_.drift;
    const int64_t wrap = layer.phase < 0 ? 1 : layer.phase >= tape_.period() ? -1 : 0;
    layer.phase += wrap * tape_.period();
    // Going forward, walks that stop are still in the layer that the caller sees.
    const bool stops = !stops_.empty() && (backward_ || !last || i < steps);
    stages_.push_back({layer.phase, wrap, weight_at(layer.time), stops});
  }
  tiling_.runs = &layer.runs;
  tiling_.stages = steps + (arithmetic_.is_exact() ? 1 : 0);
  tiling_.cut(static_cast<int>(tallies_.size()));
  reads_ = reads;
  for (Tally& tally : tallies_) tally.totals.assign(reads ? layer.planes.size() * steps : 0, {});
}

void Stencil::step(const Stage& stage, std::byte* out, const std::byte* in, Span range, bool lowest) const {
  kernels_.step(recipe_, out, in + stage.wrap * kernels_.bytes, tape_.open(stage.phase), range);
  if (stage.stops && backward_) stop(out, stage.phase, range);
  if (stage.weight != 0 && lowest) set_out(out, stage.phase, range, stage.weight);
}

void Stencil::run_block(Layer& layer, int worker, Barrier& barrier) {
  const size_t workers = tallies_.size();
  const auto meet = [&] {
    if (workers > 1) barrier.arrive_and_wait(context_);
  };
  meet();
  const size_t planes = layer.planes.size();
  const int steps = static_cast<int>(stages_.size());
  Tally& tally = tallies_[worker];
  Pulse pulse(context_);
  for (size_t plane = 0; plane < planes; ++plane) {
    const std::array<std::byte*, 2> arrays{layer.planes[plane].data(), spare_.planes[0].data()};
    const auto work = [&](int index, Span range) {
      const std::byte* in = arrays[index & 1];
      if (index == steps) {
        std::byte* carries = scratch_.planes[rays_].data();
        tally.carried |= kernels_.carry(arrays[0], in, carries, plane == 0, limb_bits_, range);
        return;
      }
      const Stage& stage = stages_[index];
      std::byte* out = arrays[~index & 1];
      step(stage, out, in, range, plane == 0);
      if (reads_) add_up(out, stage.phase, range, tally.totals[plane * steps + index]);
      if (stage.stops && !backward_) stop(out, stage.phase, range);
      pulse(range.size() / 16 + 1);
    };
    if (rays_ > 0) {
      size_t ray = 0;
      for (const Recipe::Special& move : recipe_.special) {
        if (move.sums == nullptr || ray++ % workers != worker) continue;
        kernels_.run_ray(recipe_.modulus, move.sums, arrays[0], tape_.open(stages_[0].phase), everywhere(),
                         move.shift);
        pulse(tape_.length());
      }
      meet();
    }
    tally.carried = false;
    tiling_.sweep_segment(worker, work);
    meet();
    tiling_.fill_wedge(worker, work);
    meet();
  }
}

void Stencil::finish_block(Layer& layer, const Reader& read) {
  const size_t steps = stages_.size();
  for (size_t index = 0; reads_ && index < steps; ++index) {
    read(count_of(layer.planes.size(), [&](size_t plane) {
      Total sum;
      for (const Tally& tally : tallies_) {
        sum.words += tally.totals[plane * steps + index].words;
        ApproxRing::add(sum.approx, tally.totals[plane * steps + index].approx);
      }
      return sum;
    }));
  }
  if (!arithmetic_.is_exact() && steps % 2 == 1) layer.planes[0].swap(spare_.planes[0]);
  for (bool carried = std::ranges::any_of(tallies_, &Tally::carried); std::exchange(carried, false);) {
    layer.add_plane(plane_bytes(), context_);
    std::byte* top = layer.planes.back().data();
    for (const Span run : layer.runs) {
      carried |= kernels_.carry(top, top, scratch_.planes[rays_].data(), false, limb_bits_, run);
    }
  }
  context_.poll();
}

void Stencil::advance(Layer& layer, int64_t steps, const Reader& read) {
  if (steps == 0) return;
  if (!backward_) {
    for (Plane& plane : layer.planes) stop(plane.data(), layer.phase, everywhere());
  }
  const double each_step = kSecondsPerByteAndMove * static_cast<double>(plane_bytes()) *
                           static_cast<double>(tape_.layout().moves.size());
  const double in_all = each_step * static_cast<double>(steps) * static_cast<double>(layer.planes.size());
  // Threads meet a few times in each block, which takes about a microsecond.
  constexpr double kMeetingsAThreadIsWorth = 50;
  int workers = context_.threads_for(std::min(in_all, each_step * steps_in_block_ * kMeetingsAThreadIsWorth));
  const int64_t wedges_that_fit = everywhere().size() / (2 * tape_.margin());
  workers = static_cast<int>(std::clamp<int64_t>(wedges_that_fit / 2, 1, workers));
  const int64_t block =
      workers == 1 ? steps_in_block_ : std::clamp<int64_t>(wedges_that_fit / workers - 1, 1, steps_in_block_);
  tallies_.resize(workers);
  Barrier barrier(workers);
  run_workers(context_, workers, [&](int worker) {
    for (int64_t left = steps; left > 0; left -= block) {
      if (worker == 0) plan_block(layer, static_cast<int>(std::min(left, block)), left <= block, bool{read});
      run_block(layer, worker, barrier);
      if (worker == 0) finish_block(layer, read);
    }
  });
}

}  // namespace wc::steps
