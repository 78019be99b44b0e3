#include "passes/network_answer.hpp"

#include "passes/best_routes.hpp"
#include "passes/network_routes.hpp"
#include "passes/path_counts.hpp"
#include "passes/totals.hpp"
#include "passes/weighted_answer.hpp"
#include "passes/witness.hpp"

namespace wc::network {
namespace {

// Sums of counts, one for each number of the answer.
template <class Ring>
class Tally {
 public:
  Tally(const System& system, Ring ring, Context& context) : system_(system), ring_(ring), context_(context) {
    const double slots = std::max(system.numbers(), 1.0);
    lease_ = context.reserve(slots * (sizeof(Value) + Numbers::bytes_each(system.arithmetic) + 1), kWhat);
    sums_.resize(static_cast<size_t>(slots));
    infinite_.resize(sums_.size());
  }

  using Value = typename Ring::Value;
  void add(int64_t slot, const Value& value) {
    const double before = Ring::heap_bytes(sums_[slot]);
    ring_.add(sums_[slot], value);
    held_ += Ring::heap_bytes(sums_[slot]) - before;
    if (held_ > digits_.bytes()) context_.resize(digits_, 1.1 * held_, kWhat);
    pulse_(1 + static_cast<int64_t>(before) / 8);
  }
  void add_infinite(int64_t slot) { any_infinite_ = infinite_[slot] = true; }
  [[nodiscard]] bool any_infinite() const { return any_infinite_; }

  void move_into(Answer& answer) {
    Numbers numbers = Numbers::zeros(system_.arithmetic, sums_.size());
    for (size_t slot = 0; slot < sums_.size(); ++slot) {
      numbers.set(slot, std::move(sums_[slot]));
      if (infinite_[slot]) numbers.set_infinite(slot);
    }
    if (system_.task == Task::count) {
      answer.count = numbers.at(0);
    } else {
      answer.numbers = std::move(numbers);
    }
  }

 private:
  static constexpr std::string_view kWhat = "the answer";
  const System& system_;
  Ring ring_;
  Context& context_;
  Pulse pulse_{context_};
  Lease lease_;
  Lease digits_;
  double held_ = 0;
  std::vector<Value> sums_;
  std::vector<bool> infinite_;
  bool any_infinite_ = false;
};

template <class Ring>
void count_routes(const System& system, const StateSpace& space, Ring ring, Traversal traversal,
                  Answer& answer, Context& context) {
  const bool traffic = system.task == Task::traffic;
  const auto count_paths = [&](const Network& network) {
    return traversal == Traversal::push ? push_counts(network, system.moves, ring, traffic, context)
                                        : pull_counts(network, system.moves, ring, context);
  };
  Tally<Ring> tally(system, ring, context);
  PathCounts<Ring> to = count_paths(space.network);
  if (traffic) {
    // The visits to a state are the routes to it times the routes on from it.
    PathCounts<Ring> onward = count_paths(reversed(space.network, context));
    for (StateId id = 0; id < space.states.size(); ++id) {
      const State state = space.states[id];
      if (state.flight != 0) continue;
      const int64_t slot = system.window.index(state.cell);
      if (to.infinite()[id] || onward.infinite()[id]) {
        tally.add_infinite(slot);
      } else {
        tally.add(slot, ring.multiply(to[id], onward[id]));
      }
    }
  } else {
    for (const Port& terminal : space.network.terminals) {
      if (to.infinite()[terminal.state]) {
        tally.add_infinite(terminal.slot);
      } else {
        tally.add(terminal.slot, to[terminal.state]);
      }
    }
  }
  if (tally.any_infinite()) answer.cycle = witness_cycle(space, context);
  if (system.task == Task::departures) std::ranges::reverse(answer.cycle);
  tally.move_into(answer);
}

}  // namespace

void keep_counted_routes(const System& system, StateSpace& space, Answer& answer, Context& context) {
  if (system.task == Task::departures) space.network = reversed(space.network, context);
  trim(space.network, context);
  if (system.objective) keep_best_routes(system, space, answer, context);
}

void answer_from_counted(const System& system, StateSpace space, Answer& answer, Context& context,
                         Traversal traversal) {
  if (system.measures && system.measures->key)
    return add_weighted_answer(system, split_by_totals(system, space, context), answer, context);
  if (system.measures && system.task != Task::routes)
    return add_weighted_answer(system, space, answer, context);
  if (system.measures && system.selection.sample) {
    answer.routes = weighted_samples(std::move(space), system, context);
    return;
  }
  if (system.task == Task::routes) {
    answer.cycle = witness_cycle(space, context);
    answer.routes = routes_in(std::move(space), system, !answer.cycle.empty(), context);
    return;
  }
  with_ring(system.arithmetic,
            [&](auto ring) { count_routes(system, space, ring, traversal, answer, context); });
}

Answer answer_from(const System& system, StateSpace space, Context& context, Traversal traversal) {
  Answer answer;
  keep_counted_routes(system, space, answer, context);
  answer_from_counted(system, std::move(space), answer, context, traversal);
  return answer;
}

}  // namespace wc::network
