#include "engines/general/general.hpp"

#include <cmath>

#include "engines/general/best.hpp"
#include "engines/general/cost_bounds.hpp"
#include "engines/general/network_routes.hpp"
#include "engines/general/passes.hpp"
#include "engines/general/probe.hpp"
#include "engines/general/slack.hpp"
#include "engines/general/witness.hpp"

namespace wc::general {
namespace {

enum class Traversal { push, pull };

// Sums of counts, one for each number of the answer.
template <class Ring>
class Tally {
 public:
  Tally(const Question& question, Ring ring, Context& context)
      : question_(question), ring_(ring), context_(context) {
    const double slots = std::max(question.numbers(), 1.0);
    lease_ = context.reserve(slots * (sizeof(Value) + Numbers::bytes_each(question.arithmetic) + 1), kWhat);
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
    Numbers numbers = Numbers::zeros(question_.arithmetic, sums_.size());
    for (size_t slot = 0; slot < sums_.size(); ++slot) {
      numbers.set(slot, std::move(sums_[slot]));
      if (infinite_[slot]) numbers.set_infinite(slot);
    }
    if (question_.task == Task::count) {
      answer.count = numbers.at(0);
    } else {
      answer.numbers = std::move(numbers);
    }
  }

 private:
  static constexpr std::string_view kWhat = "the answer";
  const Question& question_;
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
void count_routes(const Question& question, const StateSpace& space, Ring ring, Traversal traversal,
                  Answer& answer, Context& context) {
  const bool traffic = question.task == Task::traffic;
  const auto count_paths = [&](const Network& network) {
    return traversal == Traversal::push ? push_counts(network, question.moves, ring, traffic, context)
                                        : pull_counts(network, question.moves, ring, context);
  };
  Tally<Ring> tally(question, ring, context);
  PathCounts<Ring> to = count_paths(space.network);
  if (traffic) {
    // The visits to a state are the routes to it times the routes on from it.
    PathCounts<Ring> onward = count_paths(reversed(space.network, context));
    for (StateId id = 0; id < space.states.size(); ++id) {
      const State state = space.states[id];
      if (state.flight != 0) continue;
      const int64_t slot = question.window.index(state.cell);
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
  if (question.task == Task::departures) std::ranges::reverse(answer.cycle);
  tally.move_into(answer);
}

Answer finish(const Question& question, StateSpace space, Traversal traversal, Context& context) {
  Answer answer;
  if (question.task == Task::departures) space.network = reversed(space.network, context);
  trim(space.network, context);
  if (!question.rules.only(~(kShortest | kCheapest | kRichest)))
    keep_best_routes(question, space, answer, context);
  if (question.task == Task::routes) {
    answer.cycle = witness_cycle(space, context);
    answer.routes = routes_in(std::move(space), question, !answer.cycle.empty(), context);
    return answer;
  }
  with_ring(question.arithmetic,
            [&](auto ring) { count_routes(question, space, ring, traversal, answer, context); });
  return answer;
}

// For routes that are infinitely many, or none if the cycle is empty.
Answer answer_without_states(const Automaton& automaton, Route cycle, Context& context) {
  const Question& question = automaton.question();
  if (question.task == Task::routes) {
    return {.routes = routes_in({StateTable(automaton, 0), {}, {}}, question, !cycle.empty(), context)};
  }
  return {.count = cycle.empty() ? convert(0, question.arithmetic) : Count::infinite(),
          .cycle = std::move(cycle)};
}

// `memo` never probes, so that it can check the probe.
bool probes(const Question& question, Traversal traversal) {
  return traversal == Traversal::push && is_worth_probing(question);
}

Answer run(const Question& question, Traversal traversal, Context& context) {
  const Question lean = without_slack(question);
  Automaton automaton(lean);
  if (probes(question, traversal)) {
    if (auto cycle = probe(automaton, context))
      return answer_without_states(automaton, std::move(*cycle), context);
    const Lease trial =
        context.reserve(*estimate_states(question).least_bytes, "the states of this question");
  }
  if (Route falling = bound_costs(automaton, context); !falling.empty()) {
    return answer_without_states(automaton, std::move(falling), context);
  }
  return finish(question, explore(automaton, context), traversal, context);
}

std::optional<Estimate> assess(const Question& question, Traversal traversal) {
  if (question.rules.simple) return {};
  Estimate estimate = estimate_states(question);
  if (traversal == Traversal::pull) estimate.seconds *= 1.5;
  if (probes(question, traversal)) estimate.least_bytes = 0;
  return estimate;
}

}  // namespace

Answer answer_from(const Question& question, StateSpace space, Context& context) {
  return finish(question, std::move(space), Traversal::push, context);
}

const Engine kGeneral{
    .name = "general",
    .scope = "count, atlas, series and routes under every rule but --simple and --hamiltonian",
    .idea =
        "It lists the states that lie on a route, a state being a cell and a counter for each rule. Then "
        "each state, once all that feed it are done, adds its count to those it leads to.",
    .assess = [](const Question& question, const Context&) { return assess(question, Traversal::push); },
    .run = [](const Question& question,
              Context& context) { return run(question, Traversal::push, context); }};

const Engine kMemo{
    .name = "memo",
    .scope = kGeneral.scope,
    .idea =
        "It lists the states that lie on a route, and counts by a depth-first search that remembers each.",
    .assess = [](const Question& question, const Context&) { return assess(question, Traversal::pull); },
    .run = [](const Question& question,
              Context& context) { return run(question, Traversal::pull, context); }};

}  // namespace wc::general
