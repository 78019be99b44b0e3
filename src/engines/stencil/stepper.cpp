#include "engines/stencil/stepper.hpp"

#include <cstring>

#include "passes/lane_factors.hpp"

namespace wc::stencil {

void store_residue(const LaneKernels& kernels, std::byte* plane, int64_t index, uint64_t residue) {
  const auto narrow = static_cast<uint32_t>(residue);
  std::memcpy(plane + index * kernels.bytes,
              kernels.bytes == sizeof narrow ? static_cast<const void*>(&narrow) : &residue, kernels.bytes);
}

Stepper::Stepper(const Course& course, bool backward, Context& context)
    : course_(course),
      kernels_(course.kernels),
      layers_(
          masked_where_made(backward ? course.layers.reversed() : course.layers, course.walks.system->moves)),
      masks_(course.board, layers_.masks, context),
      drift_(backward ? -course.drift : course.drift),
      payments_(course, backward, context) {
  const System& system = *course.walks.system;
  const FlatBoard& board = course.board;
  const FlatLayout& layout = board.layout();
  const int64_t sign = backward ? -1 : 1;
  MoveTerms terms;
  for (const Move& move : system.moves) {
    std::optional<Term>& term = terms.emplace_back();
    if (!layout.box.fits(move.step) || (layout.ignores_far_moves && is_far(move, layout.box))) continue;
    term = Term{.offset = sign * (course.drift - layout.offset(move.step)) / board.period()};
    if (move.guarded) {
      // Octile moves have period 1, so a position is an index.
      term->guard = -sign * layout.offset({move.step.row, 0});
      term->other_guard = -sign * layout.offset({0, move.step.col});
    }
    if (move.ray) {
      const int64_t before = ray_sheets() * course.pitch;
      ray_shifts_.push_back(term->offset);
      term->source = 1;
      term->offset += before;
    }
  }
  program_ = line_program(
      layers_, terms, course.pitch, false, masks_.pitch(), {}, [&](const Transition& transition, Term& term) {
        const bool is_read_at_source = layers_.factors[transition.factor].on_departure != backward;
        term.factor_source = is_read_at_source ? 2 : 3;
        term.factor_offset = transition.factor * masks_.pitch() + (is_read_at_source ? term.offset : 0);
      });
  if (!layers_.factors.empty()) lay_out_factors(context);
  if (layout.ignores_far_moves) list_far_hops(backward, context);

  const Ends& near = backward ? course.walks.end : course.walks.start;
  const Ends& far = backward ? course.walks.start : course.walks.end;
  double bytes = 0;
  for (const bool closed : {false, true}) {
    const size_t kind = closed ? 1 : 0;
    seeds_[kind] = {board.places(near, system.board.box, closed),
                    course.sheets_of(layers_.seeds(closed), backward)};
    // Every other place holds 0, so one long run adds up to the same as the cells do.
    const Runs all = closed ? Runs() : Runs{{0, board.length() * board.period() - 1}};
    goals_[kind] = {far.any ? all : board.places(far, system.board.box, closed),
                    course.sheets_of(layers_.last, !backward)};
    if (system.ends_absorb) stops_[kind].places = board.places(system.end, system.board.box, closed);
    for (int64_t sheet = 0; !stops_[kind].places.empty() && sheet < course.sheets(); ++sheet)
      stops_[kind].sheets.push_back(sheet * course.pitch);
    for (const States* states : {&seeds_[kind], &goals_[kind], &stops_[kind]})
      bytes += static_cast<double>(states->places.capacity() * sizeof(Span) +
                                   states->sheets.capacity() * sizeof(int64_t));
  }
  lease_ = context.reserve(bytes, "the starts and the ends");
  for (const Mark& mark : layers_.marks) {
    if (const auto position = board.position(mark.cell))
      marks_.emplace_back(board.place(*position), &mark.map);
  }
  std::ranges::sort(marks_);
}

void Stepper::list_far_hops(bool backward, Context& context) {
  const FlatBoard& board = course_.board;
  const Box& box = board.layout().box;
  Pulse pulse(context);
  for (const Transition& transition : layers_.transitions) {
    const Move& move = course_.walks.system->moves[transition.move];
    if (!is_far(move, box)) continue;
    const Cell step = backward ? -move.step : move.step;
    const Box landings = overlap(box, {box.lo + step, box.hi + step});
    context.resize(far_hops_lease_, far_hops_lease_.bytes() + 3 * sizeof(FarHop) * landings.volume(),
                   "the moves round the board");
    for_each_cell(landings, [&](Cell cell) {
      pulse();
      const auto [to, from] = std::pair(board.position(cell), board.position(cell - step));
      if (!to || !from) return;
      const FarHop hop{board.place(*to), transition.to * course_.pitch + *to / board.period(),
                       transition.from * course_.pitch + *from / board.period()};
      far_hops_.push_back(hop);
    });
  }
  std::ranges::sort(far_hops_, {}, &FarHop::place);
}

void Stepper::lay_out_factors(Context& context) {
  const LaneFactors values(layers_, kernels_, context);
  const int64_t size = std::ssize(layers_.factors) * masks_.pitch() * kernels_.bytes;
  factors_lease_ = context.reserve(static_cast<double>(size), "the weights of the cells");
  factors_.assign(size, std::byte{0});
  Pulse pulse(context);
  course_.board.for_each([&](Cell cell, int64_t phase, int64_t index) {
    for (int64_t k = 0; k < std::ssize(layers_.factors); ++k, pulse()) {
      std::memcpy(&factors_[(k * masks_.pitch() + phase * course_.board.length() + index) * kernels_.bytes],
                  values.bytes(k, layers_.factors[k].at(cell)), kernels_.bytes);
    }
  });
}

// Calls visit(where the sheet begins in bytes, indices) for the states of one phase that lie in `range`.
template <class Visit>
void Stepper::for_each_run(const States& states, int64_t phase, Span range, Visit visit) const {
  const int64_t base = phase * course_.board.length();
  for_each_part(states.places, {base + range.lo, base + range.hi}, [&](Span part) {
    for (const int64_t sheet : states.sheets)
      visit(sheet * kernels_.bytes, Span{part.lo - base, part.hi - base});
  });
}

void Stepper::run_ray(int64_t ray_sheet, std::byte* ray_sums, const std::byte* in, int64_t phase) const {
  const int64_t sheet_bytes = course_.pitch * kernels_.bytes;
  kernels_.run_ray(kernels_.modulus, ray_sums + ray_sheet * sheet_bytes,
                   in + ray_sheet % course_.sheets() * sheet_bytes, course_.board.open(phase),
                   course_.everywhere(), ray_shifts_[ray_sheet / course_.sheets()]);
}

void Stepper::move(const Step& step, std::byte* out, const std::byte* in, const std::byte* ray_sums,
                   Span range) const {
  const LineMasks masks{masks_.sheet() + step.phase * course_.board.length(),
                        course_.board.closed(step.phase)};
  const auto factors_at = [&](int64_t phase, int64_t index) {
    return factors_.empty() ? nullptr
                            : factors_.data() + (phase * course_.board.length() + index) * kernels_.bytes;
  };
  const int64_t base = step.phase * course_.board.length();
  const auto first_hop = std::ranges::lower_bound(far_hops_, base + range.lo, {}, &FarHop::place);
  for (int64_t sum = course_.sums.lo; sum <= course_.sums.hi; ++sum) {
    const int64_t at = course_.sheet(sum, 0) * kernels_.bytes;
    const std::array sources{in + at + step.wrap * kernels_.bytes,
                             ray_sums == nullptr ? nullptr : ray_sums + at,
                             factors_at(step.phase - drift_ - step.wrap * course_.board.period(), step.wrap),
                             factors_at(step.phase, 0)};
    kernels_.make_line(program_, kernels_.modulus, out + at, sources.data(), masks, range);
    for (auto hop = first_hop; hop != far_hops_.end() && hop->place <= base + range.hi; ++hop)
      kernels_.add_to_each(kernels_.modulus, out + at, {hop->to, hop->to},
                           in + at + hop->from * kernels_.bytes);
  }
}

void Stepper::apply(const LayerMap& map, std::byte* plane, int64_t index) const {
  const int64_t bytes = kernels_.bytes;
  std::vector<std::byte> before(layers_.standing * bytes);
  for (int64_t sum = course_.sums.lo; sum <= course_.sums.hi; ++sum) {
    for (int layer = 0; layer < layers_.standing; ++layer) {
      std::byte* count = plane + (course_.sheet(sum, layer) + index) * bytes;
      std::memcpy(&before[layer * bytes], count, bytes);
      std::memset(count, 0, bytes);
    }
    for (const auto [from, to] : map)
      kernels_.add_to_each(kernels_.modulus, plane + course_.sheet(sum, to) * bytes, {index, index},
                           &before[from * bytes]);
  }
}

void Stepper::land(const Step& step, std::byte* plane, Span range) const {
  if (step.weight != 0) {
    auto term = kernels_.one;
    if (step.weight > 1) store_residue(kernels_, term.data(), 0, step.weight);
    for (const States& seeds : seeds_) {
      for_each_run(seeds, step.phase, range, [&](int64_t sheet, Span run) {
        kernels_.add_to_each(kernels_.modulus, plane + sheet, run, term.data());
      });
    }
  }
  const int64_t base = step.phase * course_.board.length();
  auto mark =
      std::ranges::partition_point(marks_, [&](const auto& other) { return other.first < base + range.lo; });
  for (; mark != marks_.end() && mark->first <= base + range.hi; ++mark)
    apply(*mark->second, plane, mark->first - base);
}

void Stepper::stop(std::byte* plane, int64_t phase, Span range) const {
  for (const States& stops : stops_) {
    for_each_run(stops, phase, range, [&](int64_t sheet, Span run) {
      std::memset(plane + sheet + run.lo * kernels_.bytes, 0, run.size() * kernels_.bytes);
    });
  }
}

void Stepper::add_up(const std::byte* plane, int64_t phase, Span range, LaneSum& total) const {
  for (const States& goals : goals_)
    for_each_run(goals, phase, range,
                 [&](int64_t sheet, Span run) { kernels_.add_up(plane + sheet, run, total); });
}

}  // namespace wc::stencil
