// One pass over the states in the order of a schedule, forward or from the ends back. Each state lands on its
// cell and adds its count to those that it leads to. A sheet holds the counts of one layer at one time, as
// they are before landing. It is made when a route first comes to it.
#pragma once

#include <map>

#include "arith/best_ring.hpp"
#include "engines/stages/ground.hpp"
#include "engines/stages/schedule.hpp"
#include "passes/lane_kernel.hpp"

namespace wc::stages {

/// A state. `time` and `sum` count from the start in both passes.
struct Place {
  int64_t at = 0;
  int layer = 0;
  int64_t time = 0;
  int64_t sum = 0;
};

inline constexpr double kBytesOfAnEmptySheet = 64;

/// Whether the moves out of a stage are vector additions of whole sheets.
inline bool leaves_in_bulk(const System& system) {
  return !system.arithmetic.is_exact() && !system.has(kCounter | kObjective | kGuards) &&
         !(system.ends_absorb && system.task == Task::departures);
}

/// A copy of an exact 0 would take memory from the heap, and a new one does not.
template <class Value>
void pad_with_zeros(Buffer<Value>& counts, int64_t size) {
  if constexpr (std::is_arithmetic_v<Value>) {
    counts.resize(size, 0);
  } else {
    counts.resize(size);
  }
}

template <class Ring>
class Pass {
 public:
  using Value = typename Ring::Value;

  /// All three must outlive it.
  Pass(const System& system, const Ground& ground, const Schedule& schedule, const Ring& ring,
       Context& context)
      : system_(system),
        ground_(ground),
        schedule_(schedule),
        layers_(schedule.layers),
        ring_(ring),
        lease_(context.reserve(
            kBytesOfAnEmptySheet * static_cast<double>(schedule.times.size()) * layers_.size, kWhat)),
        sheets_(schedule.times.size() * layers_.size),
        hops_(layers_.size),
        on_closed_(by_layer(layers_.on_closed)),
        is_last_(layers_.size) {
    const FlatLayout& layout = ground.board.layout();
    for (const Transition& transition : layers_.transitions) {
      const Move& move = system.moves[transition.move];
      const Cell step = layers_.step_of(move);
      if (!layout.box.fits(step)) continue;
      const bool is_a_step = schedule.clock == Clock::steps && schedule.ticks(transition);
      const Hop hop{layout.offset(step),
                    transition.to,
                    is_a_step ? sign_ : 0,
                    transition.ways,
                    move.guarded ? layout.offset({step.row, 0}) : 0,
                    move.guarded ? layout.offset({0, step.col}) : 0};
      Hops& hops = hops_[transition.from];
      hops.all.push_back(hop);
      (!is_a_step && schedule.stage_of[transition.from] == schedule.stage_of[hop.to] ? hops.within
                                                                                     : hops.beyond)
          .push_back(hop);
    }
    for (const Mark& mark : layers_.marks) {
      if (const auto at = ground.board.position(mark.cell))
        on_marks_[*at] = by_layer(layers_.landing(ground.board.open()[*at] == 0, &mark));
    }
    for (const int layer : layers_.last) is_last_[layer] = 1;
  }

  /// Calls visit(place, count) for each standing state that a route comes to, once it has landed. Unless it
  /// `keeps` them, a stage's sheets are then freed.
  template <class Visit>
  void run(bool keeps, Context& context, Visit visit) {
    const int64_t times = schedule_.times.size();
    const bool in_bulk = !keeps && leaves_in_bulk(system_);
    for (int64_t tick = 0; tick < times;
         ++tick, context.report(static_cast<double>(tick) / static_cast<double>(times))) {
      const int64_t time = sign_ > 0 ? tick : times - 1 - tick;
      set_out(time, context);
      for (const Stage& stage : schedule_.stages) {
        if (std::ranges::all_of(stage.layers, [&](int layer) { return sheet(time, layer).counts.empty(); }))
          continue;
        run_stage(stage, time, in_bulk, context, visit);
        for (const int layer : stage.layers) {
          if (!keeps) release(sheet(time, layer), context);
        }
      }
    }
  }

  /// Whether a route that has landed here is whole, wherever it is.
  [[nodiscard]] bool is_whole(const Place& place) const {
    if (is_last_[place.layer] == 0) return false;
    return sign_ > 0 ? may_end(place.time, place.sum) : place.time == 0 && place.sum == 0;
  }

  /// The count before landing, if it was kept. Null if no route comes there.
  [[nodiscard]] const Value* find(const Place& place) const {
    if (!schedule_.times.contains(place.time) || !schedule_.sums.contains(place.sum)) return nullptr;
    const Buffer<Value>& counts = sheets_[place.time * layers_.size + place.layer].counts;
    return counts.empty() ? nullptr : &counts[index(place)];
  }

  /// Calls visit(place) for each state that this one lands in.
  template <class Visit>
  [[gnu::always_inline]] void land(Place place, Visit visit) const {
    const uint8_t traits = ground_.traits[place.at];
    if (place.layer >= layers_.standing) {
      if ((traits & Ground::kOpen) != 0) visit(place);
      return;
    }
    if (traits == 0 || (system_.counter && !pay_cost(place))) return;
    if ((traits & (Ground::kClosed | Ground::kMarked)) == 0) return visit(place);
    for (const int to : ((traits & Ground::kMarked) != 0 ? on_marks_.at(place.at) : on_closed_)[place.layer])
      visit({place.at, to, place.time, place.sum});
  }

 private:
  static constexpr std::string_view kWhat = "the counts of the states";
  static constexpr bool kHasDigits = !std::is_trivially_copyable_v<Value>;

  struct Sheet {
    Buffer<Value> counts;
    Lease lease;
  };
  struct Hop {
    int64_t offset = 0;
    int to = 0;
    int ticks = 0;
    uint64_t ways = 1;
    /// From the cell that is left to two that must be open. 0 if the move has no guards.
    int64_t guard = 0;
    int64_t other_guard = 0;
  };
  /// From one layer; and the same, split by whether they stay in its stage.
  struct Hops {
    std::vector<Hop> all;
    std::vector<Hop> within;
    std::vector<Hop> beyond;
  };
  using Targets = std::vector<std::vector<int>>;

  [[nodiscard]] Targets by_layer(const LayerMap& map) const {
    Targets targets(layers_.standing);
    for (const auto [from, to] : map) targets[from].push_back(to);
    return targets;
  }

  Sheet& sheet(int64_t time, int layer) { return sheets_[time * layers_.size + layer]; }
  [[nodiscard]] int64_t index(const Place& place) const {
    return place.at * width_ + place.sum - schedule_.sums.lo;
  }

  [[nodiscard]] bool may_end(int64_t time, int64_t sum) const {
    return (!system_.lengths || system_.lengths->contains(time)) &&
           (!system_.counter || system_.counter->accepts(schedule_.clock == Clock::sum ? time : sum));
  }

  bool pay_cost(Place& place) const {
    const int64_t cost = sign_ * ground_.costs[place.at];
    if (schedule_.clock == Clock::sum) return schedule_.times.contains(place.time += cost);
    place.sum += cost;
    if (system_.counter->is_cyclic()) place.sum += place.sum < 0 ? width_ : place.sum >= width_ ? -width_ : 0;
    return schedule_.sums.contains(place.sum);
  }

  void set_out(int64_t time, Context& context) {
    const Value one = ring_.from(1);
    Pulse pulse(context);
    for (int64_t sum = schedule_.sums.lo; sum <= schedule_.sums.hi; ++sum, pulse()) {
      if (sign_ > 0 ? time != 0 || sum != 0 : !may_end(time, sum)) continue;
      for (const int layer : layers_.first) {
        for (const int64_t at : sign_ > 0 ? ground_.starts : ground_.ends) {
          add({at, layer, time, sum}, one, 1, context);
          pulse();
        }
      }
    }
  }

  // Most cells leave a count as it is. Theirs stay in the sheet, and leave the stage together at its end.
  template <class Visit>
  void run_stage(const Stage& stage, int64_t time, bool in_bulk, Context& context, Visit& visit) {
    const int64_t onward = ground_.board.layout().offset(stage.direction) < 0 ? -1 : 1;
    const Span positions = positions_;
    const int64_t width = width_;
    const uint8_t* const traits = ground_.traits.data();
    const uint8_t telling = Ground::kOpen | Ground::kMarked | (system_.ends_absorb ? Ground::kEnd : 0);
    Pulse pulse(context);
    for (int64_t at = onward > 0 ? positions.lo : positions.hi; positions.contains(at); at += onward) {
      for (const int layer : stage.layers) {
        Buffer<Value>& counts = sheet(time, layer).counts;
        for (int64_t i = 0; i < width && !counts.empty(); ++i) {
          Value& count = counts[at * width + i];
          if (is_zero(count)) continue;
          pulse(8 + static_cast<int64_t>(Ring::heap_bytes(count)) / 8);
          const Place place{at, layer, time, schedule_.sums.lo + i};
          if (in_bulk && (traits[at] & telling) == Ground::kOpen) {
            if (layer < layers_.standing) visit(place, count);
            for (const Hop& hop : hops_[layer].within)
              add({at + hop.offset, hop.to, time}, count, hop.ways, context);
          } else {
            leave(place, count, context, visit);
            if (in_bulk) set_zero(count);
          }
        }
        pulse(width);
      }
    }
    for (const int layer : stage.layers) {
      if (in_bulk && !sheet(time, layer).counts.empty()) leave_in_bulk(time, layer, context);
    }
  }

  void leave_in_bulk(int64_t time, int layer, Context& context) {
    const LaneKernels kernels = lanes::kernels_for(context.simd(), system_.arithmetic, false);
    constexpr int64_t kCountsBetweenPolls = 1 << 16;
    const Value* const from = sheet(time, layer).counts.data();
    for (const Hop& hop : hops_[layer].beyond) {
      if (!schedule_.times.contains(time + hop.ticks)) continue;
      Sheet& target = sheet(time + hop.ticks, hop.to);
      if (target.counts.empty()) open(target, context);
      auto* const to = reinterpret_cast<std::byte*>(target.counts.data());
      for (int64_t at = positions_.lo; at <= positions_.hi; at += kCountsBetweenPolls, context.poll()) {
        const RunProgram sum{.runs = {{.offset = at + hop.offset, .terms = 2}},
                             .terms = {{0, at + hop.offset}, {1, at, hop.ways}}};
        const std::array<const std::byte*, 2> sources{to, reinterpret_cast<const std::byte*>(from)};
        const Piece piece{0, std::min(kCountsBetweenPolls, positions_.hi + 1 - at)};
        kernels.add_runs(sum, kernels.modulus, to, {&piece, 1}, sources.data(), 0);
      }
    }
  }

  template <class Visit>
  [[gnu::always_inline]] void leave(const Place& arrival, const Value& unpaid, Context& context,
                                    Visit& visit) {
    const bool stands = arrival.layer < layers_.standing;
    std::conditional_t<kKeepsBest<Ring>, Value, const Value&> count = unpaid;
    if constexpr (kKeepsBest<Ring>) Ring::pay(count, stands ? ground_.prices[arrival.at] : 0);
    const uint8_t* const traits = &ground_.traits[arrival.at];
    const bool stops = system_.ends_absorb;
    land(
        arrival, [&](const Place& place) __attribute__((always_inline)) {
          if (stands) visit(place, count);
          if (stops && sign_ > 0 && stands && (*traits & Ground::kEnd) != 0) return;
          for (const Hop& hop : hops_[place.layer].all) {
            const int64_t time = place.time + hop.ticks;
            if ((hop.guard != 0 && (traits[hop.guard] & traits[hop.other_guard] & Ground::kOpen) == 0) ||
                (stops && sign_ < 0 && hop.to < layers_.standing &&
                 (traits[hop.offset] & Ground::kEnd) != 0) ||
                !schedule_.times.contains(time))
              continue;
            add({place.at + hop.offset, hop.to, time, place.sum}, count, hop.ways, context);
          }
        });
  }

  [[gnu::always_inline]] void add(const Place& place, const Value& count, uint64_t ways, Context& context) {
    Sheet& own = sheet(place.time, place.layer);
    if (own.counts.empty()) [[unlikely]]
      open(own, context);
    Value& sum = own.counts[index(place)];
    const double before = Ring::heap_bytes(sum);
    ring_.add_times(sum, count, ways);
    if constexpr (kHasDigits) {
      digits_ += Ring::heap_bytes(sum) - before;
      if (digits_ > digits_lease_.bytes())
        context.resize(digits_lease_, 1.05 * digits_,
                       "the exact counts (--mod and --approx keep them small)");
    }
  }

  [[gnu::noinline]] void open(Sheet& own, Context& context) const {
    const int64_t size = ground_.board.length() * width_;
    own.lease = context.reserve(static_cast<double>(size) * sizeof(Value) + 128, kWhat);
    own.counts.reserve(size);
    constexpr int64_t kCountsBetweenPolls = 1 << 22;
    for (; std::ssize(own.counts) < size; context.poll())
      pad_with_zeros(own.counts, std::min(size, std::ssize(own.counts) + kCountsBetweenPolls));
  }

  void release(Sheet& own, Context& context) {
    if constexpr (kHasDigits) {
      for (const Value& count : own.counts) digits_ -= Ring::heap_bytes(count);
      context.resize(digits_lease_, digits_, kWhat);
    }
    own = {};
  }

  const System& system_;
  const Ground& ground_;
  const Schedule& schedule_;
  const Layers& layers_;
  Ring ring_;
  int sign_ = layers_.is_reversed ? -1 : 1;
  Span positions_{ground_.board.margin(), ground_.board.length() - ground_.board.margin() - 1};
  int64_t width_ = schedule_.sums.size();
  Lease lease_;
  Lease digits_lease_;
  double digits_ = 0;
  std::vector<Sheet> sheets_;
  std::vector<Hops> hops_;
  Targets on_closed_;
  std::map<int64_t, Targets> on_marks_;
  std::vector<uint8_t> is_last_;
};

}  // namespace wc::stages
