// One thread's share of the wavefront: it takes a band through its steps, 32 at a time.
#pragma once

#include <algorithm>
#include <bit>

#include "arith/rings.hpp"
#include "engines/sweep/band_masks.hpp"
#include "engines/sweep/driver.hpp"
#include "engines/sweep/pipeline.hpp"
#include "engines/sweep/wave_masks.hpp"

namespace wc::sweep {

/// For each of a band's steps, the carried rows of the line before it. A band's step t is the step
/// t - skew * height of the band below, and skew * height is a multiple of 32.
template <class T>
struct WaveSeam {
  Span steps;
  Buffer<T> values;
  Lease lease;
};

/// How many steps back the oldest term lies, at most.
inline int64_t longest_lag(const Layout& layout) {
  return layout.cols_aside + layout.skew * layout.rows_back;
}

inline bool suits_a_wave(const Layout& layout) {
  // Longer moves would push the lines out of the cache, or leave a band mostly empty.
  constexpr int64_t kLongestLag = 1 << 12;
  constexpr int64_t kMostRowsBack = 256;
  // A wave stops routes at its goals, which must then be the ends, and listed.
  const bool stops_elsewhere =
      layout.stops() && (layout.system->end.any || layout.system->task == Task::series_along);
  return !stops_elsewhere && layout.rows_back <= kMostRowsBack && longest_lag(layout) <= kLongestLag;
}

inline int64_t ring_length(const Layout& layout) {
  const int64_t least = std::max(longest_lag(layout) + 1, layout.fills_atlas() ? kStepsPerMask : 2);
  return static_cast<int64_t>(std::bit_ceil(static_cast<uint64_t>(least)));
}

inline bool stays_in_registers(const Layout& layout, int64_t height, const Context& context) {
  const auto lane_bytes = static_cast<size_t>(Numbers::bytes_each(layout.system->arithmetic));
  return height == kVectorsInRegisters * lanes_of(context.simd(), lane_bytes) && layout.is_right_down() &&
         !layout.fills_atlas() && !starts_everywhere(layout) && !ends_everywhere(layout);
}

template <class T>
class WaveWorker {
 public:
  WaveWorker(const Layout& layout, const Recipe& recipe, int64_t height, Buffer<T>& numbers, Context& context)
      : layout_(layout),
        numbers_(numbers),
        context_(context),
        ring_{layout.system->arithmetic.modulus},
        wave_{.recipe = &recipe,
              .modulus = ring_.modulus,
              .skew = layout.skew,
              .lanes = lanes_of(context.simd(), sizeof(T)),
              .height = height},
        masks_(height, wave_.lanes, layout.skew, context.simd()) {
    std::vector<int64_t> rows_back(recipe.planes());
    for (const JumpTerm& term : recipe.terms)
      rows_back[term.plane] = std::max(rows_back[term.plane], term.step.row);
    for (int plane = 0; plane < recipe.planes(); ++plane) {
      for (int64_t back = 1; back <= rows_back[plane]; ++back) wave_.carried.push_back({plane, back});
    }
    wave_.margin = layout.rows_back * wave_.lanes;
    wave_.ring = ring_length(layout);
    wave_.lines.resize(wave_.ring * recipe.planes() * wave_.plane_size());
    zeros_.resize(kStepsPerMask * wave_.carried.size(), 0);
    for (const bool has_gates : {false, true})
      kernels_[has_gates ? 1 : 0] = wave_kernel<T>(context.simd(), recipe, ring_.modulus,
                                                   stays_in_registers(layout, height, context), has_gates);
    for (size_t k = 0; layout.system->has(kWalls) && k < recipe.terms.size(); ++k)
      gates_.push_back({{}, masks_});
  }

  void sweep(const Band& band, Seam<WaveSeam<T>>* above, Seam<WaveSeam<T>>& below) {
    const Span steps = prepare(band);
    const auto carried = static_cast<int64_t>(wave_.carried.size());
    below.data.steps = steps;
    below.data.lease =
        context_.reserve(static_cast<double>(steps.size()) * carried * sizeof(T), "a row of counts");
    below.data.values.resize(steps.size() * carried);
    below.publish(below.kAllocated);
    // Rarely enough that the two threads do not fight over the cache line.
    const int64_t between_publishing = context_.eager() ? kStepsPerMask : 512;
    for (int64_t first = steps.lo; first <= steps.hi; first += kStepsPerMask) {
      const T* from = zeros_.data();
      if (const int64_t theirs = first + wave_.skew * wave_.height;
          above && above->data.steps.contains(theirs)) {
        above->await(theirs, context_);
        from = above->data.values.data() + (theirs - above->data.steps.lo) * carried;
      }
      for (size_t k = 0; k < wave_.gates.size(); ++k) wave_.gates[k] = gates_[k].masks.at(first);
      // The gates leave out the closed cells too.
      wave_.masks = wave_.gates.empty() || wave_.recipe->adds_one ? masks_.at(first) : wave_.gates[0];
      run_steps(first, from, below.data.values.data() + (first - steps.lo) * carried);
      if (layout_.fills_atlas()) copy_to_atlas(band, first);
      if (first % between_publishing == 0) below.publish(first);
      pulse_(wave_.height);
    }
  }

  void commit(const Band& band) {
    if (layout_.fills_atlas()) {
      for (const auto& [slot, count] : found_) canvas_[slot] = count;
      if (layout_.sinks()) layout_.system->sink(sunk_);
      return;
    }
    if (band.restarts) std::ranges::fill(numbers_, 0);
    for (const auto& [slot, count] : found_) add(numbers_[slot], count);
    for (const T total : wave_.totals) add(numbers_[0], total);
  }

 private:
  /// An open origin or goal, by the step that makes it.
  struct Event {
    int64_t step = 0;
    bool is_goal = false;
    int64_t place = 0;
    /// In the answer's numbers, or in an atlas's canvas.
    int64_t slot = 0;
    auto operator<=>(const Event&) const = default;
  };

  struct Gate {
    Band band;
    WaveMasks<T> masks;
  };

  void add(T& sum, uint64_t term) const {
    uint64_t wide = sum;
    ring_.add(wide, term);
    sum = static_cast<T>(wide);
  }

  // Returns the band's steps, whole multiples of 32.
  Span prepare(const Band& band) {
    const Span steps = masks_.start(band, layout_.cone);
    prepare_gates(band);
    std::ranges::fill(wave_.lines, 0);
    if (ends_everywhere(layout_)) wave_.totals.assign(wave_.height, 0);
    if (layout_.fills_atlas()) open_canvas(band);
    list_events(band, steps);
    found_.clear();
    if (steps.empty()) return {};
    // Early enough to take in the rows above, and late enough to hand on the last line.
    return {(steps.lo - longest_lag(layout_)) & -kStepsPerMask, (steps.hi + 1) | (kStepsPerMask - 1)};
  }

  // A band that has no wall runs as if the board had none.
  void prepare_gates(const Band& band) {
    const std::vector<JumpTerm>& terms = wave_.recipe->terms;
    const Box rows = Box::between(layout_.frame.to_board({band.first_row, 0}),
                                  layout_.frame.to_board({band.first_row + band.rows - 1, 0}));
    const bool has_walls = std::ranges::any_of(terms, [&](const JumpTerm& term) {
      return term.walls != nullptr &&
             term.walls->meets_rows({rows.lo.row + term.walls_shift.row, rows.hi.row + term.walls_shift.row});
    });
    wave_.gates.resize(has_walls ? terms.size() : 0);
    for (size_t k = 0; k < wave_.gates.size(); ++k) {
      fill_gate_bits(gates_[k].band, band, *terms[k].walls, terms[k].walls_shift, layout_.frame, context_);
      gates_[k].masks.start(gates_[k].band, layout_.cone);
    }
  }

  void list_events(const Band& band, Span steps) {
    const int64_t vectors = wave_.height / wave_.lanes;
    events_.clear();
    next_event_ = 0;
    for (const bool is_goal : {false, true}) {
      for (const Spot& spot : is_goal ? band.goals : band.origins) {
        const int64_t place = spot.row % vectors * wave_.lanes + spot.row / vectors;
        const int64_t step = spot.col + wave_.skew * spot.row;
        const int64_t slot = layout_.fills_atlas()
                                 ? strides_.first + spot.row * strides_.row + spot.col * strides_.col
                                 : spot.slot;
        if (steps.contains(step) && band.is_open(spot)) events_.push_back({step, is_goal, place, slot});
      }
    }
    std::sort(events_.begin(), events_.end());
  }

  void open_canvas(const Band& band) {
    const int64_t first = layout_.slot_of_row(band.first_row);
    strides_ = {first, layout_.slot_of_row(band.first_row + 1) - first, layout_.slots_per_col()};
    canvas_ = numbers_.data();
    if (!layout_.sinks()) return;
    auto& rows = sunk_.values.template emplace<Buffer<T>>();
    rows.resize(band.rows * layout_.frame.cols());
    if (!band.spans.empty()) std::ranges::fill(rows, 0);
    canvas_ = rows.data();
    strides_.first = 0;
  }

  // The kernel runs from one event to the next.
  void run_steps(int64_t first, const T* above, T* below) {
    const auto carried = static_cast<int64_t>(wave_.carried.size());
    for (int64_t step = first; step < first + kStepsPerMask;) {
      const int64_t last = std::min(first + kStepsPerMask - 1,
                                    next_event_ < events_.size() ? events_[next_event_].step : INT64_MAX);
      kernels_[wave_.gates.empty() ? 0 : 1](wave_, step, last - step + 1, above + (step - first) * carried,
                                            below + (step - first) * carried);
      for (; next_event_ < events_.size() && events_[next_event_].step == last; ++next_event_)
        handle(events_[next_event_]);
      step = last + 1;
    }
  }

  void handle(const Event& event) {
    T* const cell = wave_.line(event.step) + event.place;
    const auto add_to_planes = [&](uint64_t term) {
      for (int plane = 0; plane < wave_.recipe->planes(); ++plane)
        add(cell[plane * wave_.plane_size()], term);
    };
    if (event.is_goal) found_.emplace_back(event.slot, *cell);
    // No route stands on an end and goes on, but a ray still passes over it.
    if (layout_.stops() && (event.is_goal || layout_.backward)) {
      uint64_t negated = 0;
      ring_.subtract(negated, *cell);
      add_to_planes(negated);
    }
    if (event.is_goal) return;
    add_to_planes(ring_.from(1));
    if (!wave_.totals.empty()) add(wave_.totals[event.place], ring_.from(1));
  }

  void copy_to_atlas(const Band& band, int64_t first) {
    const int64_t line_size = wave_.recipe->planes() * wave_.plane_size();
    const int64_t col_stride = strides_.col;
    for (int64_t place = 0; place < wave_.height; ++place) {
      const int64_t row = masks_.row_at(place);
      if (row >= band.rows) continue;
      const int64_t first_col = first - wave_.skew * row;
      const Span cols = overlap(band.span(row), {first_col, first_col + kStepsPerMask - 1});
      if (cols.empty()) continue;
      const T* const from = wave_.line(first) + place + (cols.lo - first_col) * line_size;
      T* const to = canvas_ + strides_.first + row * strides_.row + cols.lo * col_stride;
      const int64_t count = cols.size();
#pragma GCC unroll 8
      for (int64_t i = 0; i < count; ++i) to[i * col_stride] = from[i * line_size];
    }
  }

  const Layout& layout_;
  Buffer<T>& numbers_;
  Context& context_;
  Pulse pulse_{context_};
  ModularRing ring_;
  /// Without gates, and with them.
  std::array<WaveKernel<T>, 2> kernels_{};
  Wave<T> wave_;
  WaveMasks<T> masks_;
  std::vector<Gate> gates_;
  Buffer<T> zeros_;
  std::vector<Event> events_;
  size_t next_event_ = 0;
  std::vector<std::pair<int64_t, T>> found_;
  Numbers sunk_;
  T* canvas_ = nullptr;
  /// Where the band's cells lie in the canvas.
  struct {
    int64_t first = 0;
    int64_t row = 0;
    int64_t col = 1;
  } strides_;
};

}  // namespace wc::sweep
