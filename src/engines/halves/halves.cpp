// Meet in the middle. The cells are sorted along the heading. Those before a cut list the sums of the routes
// to them, and those after it the sums of the routes on from them. Each move across the cut joins two lists:
//
//   start --> [sums so far] --move--> [sums to come] --> end
//
// The cut is not chosen beforehand: whichever side has the shorter lists takes the next cell.
// Time and memory O(the square root of the routes), and never more than O(cells * sums).
#include "engines/halves/halves.hpp"

#include <numeric>

#include "passes/results.hpp"
#include "system/bounds.hpp"

namespace wc::halves {
namespace {

constexpr Method kHalves{
    .name = "halves",
    .scope = "count, for forward jumps, with one test on the sum or the XOR of the cells' costs",
    .idea =
        "It lists the sums that routes have from the start to the middle of the board, and from there to the "
        "end. "
        "Then it looks up, for each sum of the first half, those of the second that complete it."};

// Beyond these, no memory holds the lists.
constexpr double kMostStates = 1 << 22;
constexpr double kMostEntries = 1e10;

template <class Ring>
class Halves {
 public:
  using Value = typename Ring::Value;

  Halves(const System& system, const Ring& ring, Context& context)
      : system_(system),
        layers_(*system.layers),
        counter_(*system.counter),
        box_(system.reach),
        ring_(ring),
        context_(context),
        lease_(context.reserve(box_.volume() * (layers_.size * sizeof(List) + sizeof(Cell) + 1), kWhat)),
        lists_(box_.cells() * layers_.size),
        sides_(box_.cells(), Side::neither) {
    for_each_cell(box_, [&](Cell cell) {
      if (system.board.is_open(cell)) cells_.push_back(cell);
    });
    std::ranges::stable_sort(cells_, {}, [&](Cell cell) { return level_of(cell); });
    for (const Move& move : system.moves) longest_gain_ = std::max(longest_gain_, level_of(move.step));
  }

  Value count() {
    // The cells from `oldest` up to `next` still feed others.
    struct Front {
      Side side;
      int64_t step;
      int64_t oldest;
      int64_t next = oldest;
      size_t entries = 0;
    };
    Front before{Side::before, 1, 0};
    Front after{Side::after, -1, std::ssize(cells_) - 1};
    while (before.next <= after.next) {
      Front& front = before.entries <= after.entries ? before : after;
      const Cell cell = cells_[front.next];
      for (; front.step * (level_of(cell) - level_of(cells_[front.oldest])) > longest_gain_;
           front.oldest += front.step)
        front.entries -= forget(cells_[front.oldest]);
      front.entries += fill(cell, front.side);
      front.next += front.step;
    }
    for (int64_t i = before.oldest; i < before.next; ++i) join_across(cells_[i]);
    return std::move(total_);
  }

 private:
  static constexpr std::string_view kWhat = "the sums of the routes' halves";
  enum class Side : uint8_t { neither, before, after };
  struct Entry {
    int64_t sum;
    Value count;
  };
  /// By rising sum. Each includes the cost of its own cell.
  using List = std::vector<Entry>;

  [[nodiscard]] Int128 level_of(Cell cell) const { return dot(*system_.heading, cell); }
  [[nodiscard]] bool is_on(Side side, Cell cell) const {
    return box_.contains(cell) && sides_[box_.index(cell)] == side;
  }
  List& list_of(Cell cell, int layer) { return lists_[box_.index(cell) * layers_.size + layer]; }
  [[nodiscard]] int64_t paid(int64_t sum, int64_t cost) const {
    return counter_.is_cyclic() ? counter_.after(sum, cost) : sum + cost;
  }

  void charge(double entries) {
    constexpr double kBytesForAnEntry = 2 * sizeof(Entry) + (std::is_same_v<Value, Integer> ? 48 : 0);
    context_.resize(entries_lease_, std::max(entries_ += entries, 0.0) * kBytesForAnEntry, kWhat);
    context_.poll();
  }

  size_t forget(Cell cell) {
    size_t entries = 0;
    for (int layer = 0; layer < layers_.size; ++layer)
      entries += std::exchange(list_of(cell, layer), {}).size();
    charge(-static_cast<double>(entries));
    return entries;
  }

  size_t fill(Cell cell, Side side) {
    const bool forward = side == Side::before;
    const Box& board = system_.board.box;
    const int64_t cost = system_.board.cost(cell);
    if ((forward ? system_.start : system_.end).contains(cell, board)) {
      charge(layers_.size);
      for (const int layer : forward ? layers_.first_at(cell) : layers_.last_at(cell))
        list_of(cell, layer).push_back({paid(0, cost), ring_.from(1)});
    }
    for (const Transition& transition : layers_.transitions) {
      const Cell step = system_.moves[transition.move].step;
      const Cell other = forward ? cell - step : cell + step;
      if (!is_on(side, other) || !layers_.allows(transition, forward ? cell : other)) continue;
      const List& from = list_of(other, forward ? transition.from : transition.to);
      List& to = list_of(cell, forward ? transition.to : transition.from);
      charge(static_cast<double>(from.size()));
      for (const Entry& entry : from)
        ring_.add_times(to.emplace_back(Entry{paid(entry.sum, cost), {}}).count, entry.count,
                        transition.ways);
    }
    sides_[box_.index(cell)] = side;
    size_t entries = 0;
    for (int layer = 0; layer < layers_.size; ++layer) entries += merge_equal_sums(list_of(cell, layer));
    // A whole route may lie on one side.
    if (!(forward ? system_.end : system_.start).contains(cell, board)) return entries;
    for (const int layer : forward ? layers_.last_at(cell) : layers_.first_at(cell)) {
      for (const Entry& entry : list_of(cell, layer)) {
        if (counter_.accepts(entry.sum)) ring_.add(total_, entry.count);
      }
    }
    return entries;
  }

  size_t merge_equal_sums(List& list) {
    Pulse pulse(context_);
    std::ranges::sort(list, [&](const Entry& a, const Entry& b) { return pulse(), a.sum < b.sum; });
    size_t kept = 0;
    for (Entry& entry : list) {
      kept > 0 && list[kept - 1].sum == entry.sum ? ring_.add(list[kept - 1].count, entry.count)
                                                  : std::swap(list[kept++], entry);
    }
    entries_ -= static_cast<double>(list.size() - kept);
    list.resize(kept);
    if (2 * kept < list.capacity()) list.shrink_to_fit();
    return kept;
  }

  // The sum of the second half that goes with one of the first; under a budget, the greatest.
  [[nodiscard]] int64_t partner_of(int64_t sum) const {
    if (!counter_.is_cyclic()) return counter_.accepted.hi - sum;
    return counter_.after(counter_.remainder, counter_.is_xor ? sum : -sum);
  }

  void join_across(Cell cell) {
    const bool is_budget = !counter_.is_cyclic() && counter_.accepted.lo == INT64_MIN;
    Pulse pulse(context_);
    for (const Transition& transition : layers_.transitions) {
      const Cell other = cell + system_.moves[transition.move].step;
      if (!is_on(Side::after, other) || !layers_.allows(transition, other)) continue;
      const List& first = list_of(cell, transition.from);
      const List& second = list_of(other, transition.to);
      Value joined{};
      Value within_budget{};
      auto partner = second.begin();
      // As the first sum falls, more of the second fit.
      for (auto entry = first.rbegin(); entry != first.rend(); ++entry, pulse(8)) {
        const int64_t wanted = partner_of(entry->sum);
        if (is_budget) {
          for (; partner != second.end() && partner->sum <= wanted; ++partner)
            ring_.add(within_budget, partner->count);
          ring_.add(joined, ring_.multiply(entry->count, within_budget));
          continue;
        }
        partner = std::ranges::lower_bound(second, wanted, {}, &Entry::sum);
        if (partner != second.end() && partner->sum == wanted)
          ring_.add(joined, ring_.multiply(entry->count, partner->count));
      }
      ring_.add_times(total_, joined, transition.ways);
    }
  }

  const System& system_;
  const Layers& layers_;
  const Counter& counter_;
  Box box_;
  Ring ring_;
  Context& context_;
  Lease lease_;
  std::vector<List> lists_;
  std::vector<Side> sides_;
  std::vector<Cell> cells_;
  Int128 longest_gain_ = 0;
  double entries_ = 0;
  Lease entries_lease_;
  Value total_{};
};

bool can_join(const System& system) {
  const Counter& counter = *system.counter;
  if (counter.is_cyclic()) return true;
  const Span costs = system.board.costs->range();
  const double largest = std::max(-static_cast<double>(costs.lo), static_cast<double>(costs.hi));
  return counter.modulus == 1 &&
         (counter.accepted.lo == INT64_MIN || counter.accepted.lo == counter.accepted.hi) &&
         (most_moves(system) + 1) * largest < 8e18;
}

void offer_halves(const SharedSystem& system, Offers& offers) {
  if (!system->counter || system->task != Task::count || !system->layers || !offers.wants(kHalves) ||
      !can_join(*system))
    return;
  const double states = system->reach.volume() * system->layers->size;
  const auto moves = static_cast<double>(system->moves.size());
  const auto size_of = [&](const Ends& ends) {
    return ends.is_listed() ? static_cast<double>(ends.cells.size()) : system->reach.volume();
  };
  const double half_routes = (size_of(system->start) + size_of(system->end) * system->layers->size) * 2 *
                             std::pow(moves, most_moves(*system) / 2 + 1);
  const std::optional<Span> sums = counter_range(*system);
  const Span costs = system->board.costs->range();
  const double spread = (most_moves(*system) + 1) * (static_cast<double>(std::max<int64_t>(costs.hi, 0)) -
                                                     static_cast<double>(std::min<int64_t>(costs.lo, 0)));
  const double entries = std::min(
      half_routes, states * (system->counter->is_cyclic() ? static_cast<double>(sums->size()) : spread + 1));
  if (states > kMostStates || entries > kMostEntries) return;
  const double digits = system->arithmetic.is_exact() ? 48 + most_bits(*system, system->reach) / 8 : 0;
  offers.add(
      {.method = &kHalves,
       .estimate = {.work = 100 * kAllocation + states * (moves + 4) * kAllocation + entries * 3 * kProbe,
                    .bytes = 64 * states + (moves + 1) * entries * (64 + digits) + 4096,
                    .is_firm = false},
       .run =
           [system](Context& context) {
             return with_ring(system->arithmetic, [&](const auto& ring) {
               return Answer{.count = Count(Halves(*system, ring, context).count())};
             });
           },
       .uses_layers = true});
}

constexpr std::array kHalvesMethods{&kHalves};

}  // namespace

const Engine kEngine{kHalvesMethods,
                     kShape | kCounter | kXor | kAutomata | kCellRule | kGates | kTwins | kWalls,
                     offer_halves};

}  // namespace wc::halves
