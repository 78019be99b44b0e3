// Kahn's topological sort, on a graph that is never stored: a state is a position and a layer, and a move
// adds a constant to its number. Each state waits for those that lead to it, and then passes its count on.
// Time O(cells * transitions). Memory O(cells * (layers + masks)).
#include "engines/order/order.hpp"

#include "passes/network_answer.hpp"
#include "passes/results.hpp"
#include "system/flat_masks.hpp"

namespace wc::order {
namespace {

constexpr Method kOrder{
    .name = "order",
    .scope =
        "count and atlas, when the moves can cycle but rules on moves and cells keep routes from doing so",
    .idea =
        "It counts how many allowed moves lead to each state. A state with none left passes its count on, "
        "and "
        "frees those that it leads to. If a cycle is left over, the general engine takes over."};

constexpr double kMostStates = INT32_MAX;
constexpr uint16_t kPassedOn = UINT16_MAX;
// States that are ready are gathered over this many, so that the work stays in the cache.
constexpr int64_t kStatesAtOnce = 1 << 12;

struct Hop {
  /// At the position that is left: -1 if the move may be made, and else 0.
  const int8_t* allowed;
  int64_t state_offset;
  uint64_t ways;
};

// One direction of counting. A state has the number layer * length + position.
template <class Ring>
class Pass {
 public:
  using Value = typename Ring::Value;

  Pass(const System& system, const FlatBoard& board, bool backward, const Ring& ring, Context& context)
      : system_(system),
        board_(board),
        ring_(ring),
        context_(context),
        layers_(masked_where_made(backward ? system.layers->reversed() : *system.layers, system.moves)),
        masks_(board, layers_.masks, context),
        length_(board.length()),
        lease_(
            context.reserve(static_cast<double>(length_ * layers_.size) * (sizeof(Value) + 2), "the counts")),
        hops_(layers_.size),
        counts_(length_ * layers_.size, Value{}),
        waiting_(counts_.size(), 0) {
    for (const Transition& transition : layers_.transitions) {
      const Cell step = layers_.step_of(system.moves[transition.move]);
      if (!board.layout().box.fits(step)) continue;
      const int64_t offset = board.layout().offset(step);
      hops_[transition.from].push_back({masks_.sheet(transition.mask) + offset,
                                        (transition.to - transition.from) * length_ + offset,
                                        transition.ways});
    }
    const Value one = ring.from(1);
    for_each_cell_of(backward ? system.end : system.start, [&](Cell cell, int64_t at) {
      for (const int layer : layers_.first_at(cell)) counts_[layer * length_ + at] = one;
    });
    count_arrivals();
    pass_all_on();
  }

  /// Calls visit(cell, position).
  template <class Visit>
  void for_each_cell_of(const Ends& ends, Visit visit) const {
    if (!ends.is_listed()) {
      return board_.for_each([&](Cell cell, int64_t /*phase*/, int64_t at) {
        if (ends.any || ends.contains(cell, system_.board.box)) visit(cell, at);
      });
    }
    for (const Cell cell : ends.cells) {
      if (const std::optional<int64_t> at = board_.position(cell)) visit(cell, *at);
    }
  }

  /// Notes if a cycle feeds the state, whose count is then not to be trusted.
  const Value& at(int layer, int64_t position) {
    met_cycle_ = met_cycle_ || waiting_[layer * length_ + position] != kPassedOn;
    return counts_[layer * length_ + position];
  }
  void add_routes_ending(Cell cell, int64_t position, Value& sum) {
    for (const int layer : layers_.last_at(cell)) ring_.add(sum, at(layer, position));
  }
  [[nodiscard]] bool met_cycle() const { return met_cycle_; }

 private:
  void count_arrivals() {
    Pulse pulse(context_);
    const int8_t* const open = board_.open();
    // A fixed length lets the compiler use vectors.
    constexpr int64_t kGrain = FlatBoard::kGrain;
    for (int64_t first = board_.margin(); first < length_ - board_.margin(); first += kStatesAtOnce) {
      const int64_t past = std::min(first + kStatesAtOnce, length_ - board_.margin());
      for (int layer = 0; layer < layers_.size; ++layer) {
        for (const Hop& hop : hops_[layer]) {
          for (int64_t at = first; at < past; at += kGrain) {
            std::array<int8_t, kGrain> moves;  // NOLINT(cppcoreguidelines-pro-type-member-init)
            for (int64_t i = 0; i < kGrain; ++i)
              moves[i] = static_cast<int8_t>(open[at + i] & hop.allowed[at + i] & 1);
            uint16_t* const waiting = &waiting_[layer * length_ + at + hop.state_offset];
            for (int64_t i = 0; i < kGrain; ++i) waiting[i] += moves[i];
          }
          pulse(kStatesAtOnce / kGrain);
        }
      }
    }
  }

  void pass_all_on() {
    const int8_t* const open = board_.open();
    for (int64_t first = 0; first < length_; first += kStatesAtOnce) {
      context_.report(static_cast<double>(first) / static_cast<double>(length_));
      for (int layer = 0; layer < layers_.size; ++layer) {
        make_room(kStatesAtOnce);
        size_t ready = 0;
        for (int64_t at = first; at < std::min(first + kStatesAtOnce, length_); ++at) {
          queue_[ready] = static_cast<uint32_t>(layer * length_ + at);
          ready += static_cast<size_t>(waiting_[layer * length_ + at] == 0) & static_cast<size_t>(open[at]);
        }
        while (ready > 0) ready = layers_.size == 1 ? pass_on<true>(ready) : pass_on<false>(ready);
      }
    }
  }

  void make_room(size_t states) {
    if (states <= queue_.size()) return;
    context_.resize(queue_lease_, 3.0 * sizeof(uint32_t) * static_cast<double>(2 * states),
                    "the states that are ready");
    queue_.resize(2 * states);
    next_.resize(2 * states);
  }

  // Passes on the states of the queue, and puts those that are then ready in their place. Which moves are
  // allowed cannot be predicted, so words are added without a branch.
  template <bool kOneLayer>
  size_t pass_on(size_t ready) {
    const Ring ring = ring_;
    Value* const counts = counts_.data();
    uint16_t* const waiting = waiting_.data();
    size_t found = 0;
    for (size_t i = 0; i < ready; ++i) {
      const int64_t state = queue_[i];
      const int64_t layer = kOneLayer ? 0 : static_cast<uint32_t>(state) / static_cast<uint32_t>(length_);
      const int64_t at = state - layer * length_;
      const std::span<const Hop> hops = hops_[layer];
      if (found + hops.size() > next_.size()) [[unlikely]]
        make_room(found + hops.size());
      uint32_t* const next = next_.data();
      waiting[state] = kPassedOn;
      const std::conditional_t<std::is_integral_v<Value>, const Value, const Value&> count = counts[state];
      for (const Hop& hop : hops) {
        const int64_t allowed = hop.allowed[at];  // NOLINT(bugprone-signed-char-misuse): -1 is the mask
        const int64_t to = state + hop.state_offset;
        if constexpr (std::is_integral_v<Value>) {
          ring.add_times(counts[to], count & static_cast<Value>(allowed), hop.ways);
        } else if (allowed != 0) {
          ring.add_times(counts[to], count, hop.ways);
        }
        next[found] = static_cast<uint32_t>(to);
        found += static_cast<size_t>((waiting[to] += allowed) == 0) & static_cast<size_t>(allowed);
      }
      if constexpr (std::is_same_v<Value, Integer>) charge(count);
    }
    pulse_(static_cast<int64_t>(ready * hops_[0].size()) + 1);
    queue_.swap(next_);
    return found;
  }

  void charge(const Value& count) {
    if ((digits_ += Ring::heap_bytes(count)) > digits_lease_.bytes())
      context_.resize(digits_lease_, 1.2 * digits_, "the counts (--mod and --approx keep them small)");
    pulse_(static_cast<int64_t>(Ring::heap_bytes(count)) / 16);
  }

  const System& system_;
  const FlatBoard& board_;
  Ring ring_;
  Context& context_;
  Pulse pulse_{context_};
  Layers layers_;
  FlatMasks masks_;
  int64_t length_;
  Lease lease_;
  /// By the layer that they leave.
  std::vector<std::vector<Hop>> hops_;
  Buffer<Value> counts_;
  /// How many moves into the state have yet to bring their counts.
  Buffer<uint16_t> waiting_;
  std::vector<uint32_t> queue_;
  std::vector<uint32_t> next_;
  Lease queue_lease_;
  double digits_ = 0;
  Lease digits_lease_;
  bool met_cycle_ = false;
};

// Nothing if a cycle is in the way.
template <class Ring>
std::optional<Answer> count_in_order(const System& system, const Ring& ring, Context& context) {
  using Value = typename Ring::Value;
  const FlatBoard board = FlatBoard::plain(system, system.reach, context);
  Results<Ring> results(system, ring, system.numbers(), context);
  Pass<Ring> pass(system, board, system.task == Task::departures, ring, context);
  std::optional<Pass<Ring>> onward;
  if (system.task == Task::traffic) onward.emplace(system, board, true, ring, context);
  Value total{};
  Pulse pulse(context);
  if (system.task == Task::count) {
    pass.for_each_cell_of(system.end,
                          [&](Cell cell, int64_t at) { pass.add_routes_ending(cell, at, total), pulse(); });
    results.add(0, total);
  } else {
    pass.for_each_cell_of({.any = true}, [&](Cell cell, int64_t at) {
      Value sum{};
      if (!onward) pass.add_routes_ending(cell, at, sum);
      for (int layer = 0; onward && layer < system.layers->standing; ++layer)
        ring.add(sum, ring.multiply(pass.at(layer, at), onward->at(layer, at)));
      results.put(system.window.index(cell), std::move(sum));
      pulse(8);
    });
  }
  if (pass.met_cycle() || (onward && onward->met_cycle())) return {};
  return std::move(results).finish();
}

Answer count_states(const System& system, Context& context) {
  const Arithmetic& arithmetic = system.arithmetic;
  std::optional<Answer> answer =
      arithmetic.is_modular() && arithmetic.modulus.fits_32_bits()
          ? count_in_order(system, NarrowModularRing(arithmetic.modulus), context)
          : with_ring(arithmetic, [&](const auto& ring) { return count_in_order(system, ring, context); });
  if (answer) return std::move(*answer);
  answer = network::answer_from(system, network::explore(StateMachine(system), context), context);
  answer->method = "general";
  answer->kernels = {answer->method};
  return std::move(*answer);
}

void offer_order(const SharedSystem& system, Offers& offers) {
  if (system->heading || !system->layers || !system->remembers_moves() || system->reach.empty() ||
      !(system->task == Task::count || is_atlas(system->task)) || !offers.wants(kOrder))
    return;
  const Layers& layers = *system->layers;
  const double positions = most_positions(system->moves, system->reach);
  const double states = positions * layers.size;
  const auto transitions = static_cast<double>(layers.transitions.size());
  if (states > kMostStates || transitions >= kPassedOn || !has_few_masks(*system)) return;
  const bool is_exact = system->arithmetic.is_exact();
  const double passes = system->task == Task::traffic ? 2 : 1;
  const double bytes = passes * (states * (Numbers::bytes_each(system->arithmetic) + 2) +
                                 FlatMasks::bytes(*system, positions)) +
                       positions + system->numbers() * Numbers::bytes_each(system->arithmetic);
  const double digits =
      is_exact ? passes * states * (48 + states * std::log2(system->moves.total_ways() + 1) / 8) : 0;
  offers.add(
      {.method = &kOrder,
       .estimate = {.work = 100 * kAllocation + bytes * kFreshByte +
                            passes *
                                (states * (4 * kScalarAddition + (is_exact ? 2 * kAllocation : Work{})) +
                                 positions * transitions * (is_exact ? kBigAddition : 1.5 * kScalarAddition)),
                    .bytes = 2 * bytes + 24 * states + 2 * digits + (1 << 18),
                    .least_bytes = bytes,
                    .is_firm = false},
       .run = [system](Context& context) { return count_states(*system, context); },
       .uses_layers = true,
       .pays_for_all_states = system->start.is_listed()});
}

constexpr std::array kOrderMethods{&kOrder};

}  // namespace

const Engine kEngine{kOrderMethods,
                     kThirdAxis | kShape | kRays | kCycles | kAutomata | kCellRule | kGates | kTwins | kWalls,
                     offer_order};

}  // namespace wc::order
