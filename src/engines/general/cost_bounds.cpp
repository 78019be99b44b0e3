// The same question without its limit on cost has far fewer states. Its least costs from the starts and to
// the ends bound the running cost on each cell from below and from above.
#include "engines/general/cost_bounds.hpp"

#include <cmath>
#include <numeric>

#include "engines/general/endless_counter.hpp"
#include "engines/general/general.hpp"
#include "passes/best_routes.hpp"
#include "passes/witness.hpp"
#include "system/bounds.hpp"

namespace wc::general {
namespace {

constexpr double kCellsAlwaysWorthBounding = 1 << 16;

// Bounding visits the whole board, which is a waste when the limit keeps routes near their starts.
bool pays_to_bound(const StateMachine& machine) {
  const System& system = machine.system();
  const Costs& costs = *system.board.costs;
  const double mean = static_cast<double>(costs.gains()) / static_cast<double>(costs.size());
  const double range =
      mean > 0 && costs.range().lo >= 0 ? static_cast<double>(system.counter->accepted.hi) / mean : INFINITY;
  return machine.reach().volume() <= std::max(kCellsAlwaysWorthBounding, range * range);
}

// Every route of the system is one of the result's. With `keep_rest` nothing else is loosened.
System without_cost_limit(const System& system, bool keep_rest) {
  Setting setting = system;
  setting.window = system.reach;
  setting.arithmetic = Arithmetic::modulo({});
  if (keep_rest) {
    Constraints rest = system;
    rest.counter->accepted = Counter().accepted;
    return make_system(std::move(setting), std::move(rest));
  }
  if (setting.task == Task::series_by_steps) setting.task = Task::count;
  return make_system(std::move(setting),
                     {.ends_absorb = system.ends_absorb, .closed_passable = system.closed_passable});
}

int64_t saturated(Int128 value) {
  return static_cast<int64_t>(std::clamp<Int128>(value, INT64_MIN, INT64_MAX));
}

// Each turn round a cycle that costs something makes new states, until the limit is reached.
void refuse_endless_turns(const network::StateSpace& space, const StateMachine& machine,
                          const std::vector<Span>& bounds, Context& context) {
  const System& system = machine.system();
  if (system.heading || system.has(kLayered | kLengths)) return;
  const Route cycle = witness_cycle(space, context);
  double cost = 0;
  double room = 0;
  for (size_t i = 1; i < cycle.size(); ++i) {
    const Span span = bounds[machine.reach().index(cycle[i])];
    cost += static_cast<double>(system.board.cost(cycle[i]));
    room += static_cast<double>(span.hi) - static_cast<double>(span.lo);
  }
  if (cost <= 0 || room <= 0 || context.fits(room / cost * kLeastBytesPerState)) return;
  over_limit(
      "the states of this question, one for each cell and running cost, would take at least {} of memory, "
      "over the cap of {}; lower --budget or --total, or add --max-steps",
      spell_bytes(room / cost * kLeastBytesPerState), spell_bytes(context.memory_cap()));
}

}  // namespace

Route bound_costs(StateMachine& machine, Context& context) {
  const System& system = machine.system();
  const Box& reach = machine.reach();
  if (!system.counter || system.counter->is_cyclic() || reach.empty()) return {};
  const bool needed = !system.heading && !system.lengths && system.board.costs->range().lo < 0;
  const System loose = without_cost_limit(system, needed);
  if (!needed && !(pays_to_bound(machine) && context.fits(estimate_states(loose).bytes))) return {};

  const StateMachine loose_machine(loose);
  refuse_endless_counter(loose_machine, context);
  network::StateSpace space = network::explore(loose_machine, context);
  trim(space.network, context);
  const network::LeastCosts before = least_costs(loose, space.states, space.network, context);
  if (!before.falling_cycle.empty()) {
    if (!needed) return {};
    // Enough turns bring a route under any budget.
    if (system.task == Task::count && !system.objective && !system.measures &&
        system.counter->accepted.lo == INT64_MIN)
      return before.falling_cycle;
    bad_input(
        "each turn round a cycle through {} lowers the cost, so --budget and --total set no limit on a "
        "route, and this question is not built for that; add --max-steps or --simple",
        system.board.name(before.falling_cycle[0]));
  }
  const network::LeastCosts after =
      least_costs(loose, space.states, reversed(space.network, context), context);

  Lease lease = context.reserve(reach.volume() * sizeof(Span), "the bounds on costs");
  std::vector<Span> bounds(reach.cells());
  Pulse pulse(context);
  for (StateId id = 0; id < space.states.size(); ++id) {
    pulse();
    const State state = space.states[id];
    if (!before.known[id] || state.flight != 0) continue;
    const Int128 to_come = after.costs[id] - system.board.cost(state.cell);
    Span& span = bounds[reach.index(state.cell)];
    span = hull(span, {saturated(before.costs[id]), saturated(system.counter->accepted.hi - to_come)});
  }
  refuse_endless_turns(space, machine, bounds, context);
  machine.limit_sums(std::move(bounds), std::move(lease));
  return {};
}

}  // namespace wc::general
