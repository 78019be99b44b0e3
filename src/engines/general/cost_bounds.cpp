// The same question without its limit on cost has far fewer states. Its least costs from the starts and to
// the ends bound the running cost on each cell from below and from above.
#include "engines/general/cost_bounds.hpp"

#include <cmath>
#include <numeric>

#include "engines/general/best.hpp"
#include "engines/general/general.hpp"
#include "engines/general/survey.hpp"
#include "engines/general/witness.hpp"

namespace wc::general {
namespace {

constexpr double kCellsAlwaysWorthBounding = 1 << 16;

// Bounding visits the whole board, which is a waste when the limit keeps routes near their starts.
bool pays_to_bound(const Automaton& automaton) {
  const Question& question = automaton.question();
  const auto& costs = question.board.costs->values;
  const double mean = std::accumulate(costs.begin(), costs.end(), 0.0) / static_cast<double>(costs.size());
  const double range = mean > 0 ? static_cast<double>(cost_limit(question.rules)) / mean : INFINITY;
  return automaton.reach().volume() <= std::max(kCellsAlwaysWorthBounding, range * range);
}

// Every route of the question is one of the result's. With `keep_counters` no other rule is loosened.
Question without_cost_limit(const Automaton& automaton, bool keep_counters) {
  Question loose = automaton.question();
  loose.window = automaton.reach();
  loose.arithmetic = Arithmetic::modulo({});
  loose.rules.budget = loose.rules.total = std::nullopt;
  if (keep_counters) return loose;
  if (loose.task == Task::series_by_steps) loose.task = Task::count;
  if (loose.rules.breaks > 0) {
    loose.board.drawn.reset();
    loose.board.closed.clear();
  }
  loose.rules = {.stop_at_end = loose.rules.stop_at_end};
  return loose;
}

int64_t saturated(Int128 value) {
  return static_cast<int64_t>(std::clamp<Int128>(value, INT64_MIN, INT64_MAX));
}

// Each turn round a cycle that costs something makes new states, until the limit is reached.
void refuse_endless_turns(const StateSpace& space, const Automaton& automaton,
                          const std::vector<Span>& bounds, Context& context) {
  const Question& question = automaton.question();
  if (question.heading ||
      !question.rules.only(kBudget | kTotal | kStopAtEnd | kShortest | kCheapest | kRichest))
    return;
  const Route cycle = witness_cycle(space, context);
  double cost = 0;
  double room = 0;
  for (size_t i = 1; i < cycle.size(); ++i) {
    const Span span = bounds[automaton.reach().index(cycle[i])];
    cost += static_cast<double>(question.board.cost(cycle[i]));
    room += static_cast<double>(span.hi) - static_cast<double>(span.lo);
  }
  if (cost <= 0 || room <= 0 || context.fits(room / cost * kLeastBytesPerState)) return;
  over_limit(
      "the states of this question, one for each cell and running cost, would take at least {} of memory, "
      "over the cap of {}; lower --budget or --total, or add --max-steps",
      spell_bytes(room / cost * kLeastBytesPerState), spell_bytes(context.memory_cap()));
}

}  // namespace

Route bound_costs(Automaton& automaton, Context& context) {
  const Question& question = automaton.question();
  const Rules& rules = question.rules;
  const Box& reach = automaton.reach();
  if ((!rules.budget && !rules.total) || reach.empty()) return {};
  const bool needed = !question.heading && !rules.steps && cost_extremes(*question.board.costs).lo < 0;
  const Question loose = without_cost_limit(automaton, needed);
  if (!needed && !(pays_to_bound(automaton) && context.fits(estimate_states(loose).bytes))) return {};

  StateSpace space = explore(Automaton(loose), context);
  trim(space.network, context);
  const LeastCosts before = least_costs(question.board, space.states, space.network, context);
  if (!before.falling_cycle.empty()) {
    if (!needed) return {};
    // Enough turns bring a route under any budget.
    if (question.task == Task::count && rules.only(~(kTotal | kShortest | kCheapest | kRichest)))
      return before.falling_cycle;
    bad_input(
        "each turn round a cycle through {} lowers the cost, so --budget and --total set no limit on a "
        "route, and this question is not built for that; add --max-steps or --simple",
        question.board.name(before.falling_cycle[0]));
  }
  const LeastCosts after =
      least_costs(question.board, space.states, reversed(space.network, context), context);

  Lease lease = context.reserve(reach.volume() * sizeof(Span), "the bounds on costs");
  std::vector<Span> bounds(reach.cells());
  Pulse pulse(context);
  for (StateId id = 0; id < space.states.size(); ++id) {
    pulse();
    const State state = space.states[id];
    if (!before.known[id] || state.flight != 0) continue;
    const Int128 to_come = after.costs[id] - question.board.cost(state.cell);
    Span& span = bounds[reach.index(state.cell)];
    span = hull(span, {saturated(before.costs[id]), saturated(cost_limit(rules) - to_come)});
  }
  refuse_endless_turns(space, automaton, bounds, context);
  automaton.limit_costs(std::move(bounds), std::move(lease));
  return {};
}

}  // namespace wc::general
