// A depth-first search that enters no state twice. Where a counter grows, there is always a new state ahead,
// so the search dives at once.
#include "engines/general/endless_counter.hpp"

#include "system/bounds.hpp"
#include "system/state_table.hpp"

namespace wc::general {

void refuse_endless_counter(const StateMachine& machine, Context& context) {
  constexpr double kBytesForAState = 200;
  const System& system = machine.system();
  if (!system.cell_rule || system.cell_rule->growing_counter().empty() || std::isfinite(most_moves(system)))
    return;
  const double deepest = kMostMovesOfAGrowingCounter + 2 * system.reach.volume();
  // With less room, the states soon fill it anyway, and that error names the counter too.
  if (deepest > 4 * kMostMovesOfAGrowingCounter || !context.fits(2 * kBytesForAState * deepest)) return;
  const Lease lease = context.reserve(kBytesForAState * deepest, "the search for a growing counter");
  StateTable states(machine, 0);
  std::vector<std::pair<StateId, int64_t>> pending;
  const auto meet = [&](const State& state, int64_t moves) {
    const size_t known = states.size();
    if (states.intern(state) == known) pending.emplace_back(known, moves);
  };
  machine.for_each_start(context, [&](const State& state) { meet(state, 0); });
  Pulse pulse(context);
  for (double effort = 0;
       !pending.empty() && effort < 32 * deepest && static_cast<double>(states.size()) < 6 * deepest;
       effort += static_cast<double>(system.moves.size())) {
    const auto [id, moves] = pending.back();
    pending.pop_back();
    if (static_cast<double>(moves) > deepest) {
      over_limit(
          "{} grows without end: a route can make over {} moves and never have the same state twice; limit "
          "it "
          "with --allow, use it only under % or in comparisons with numbers, or add --max-steps",
          in_quotes(system.cell_rule->growing_counter()), kMostMovesOfAGrowingCounter);
    }
    machine.for_each_weighed_move(
        states[id], [&, moves = moves](const State& next, size_t /*move*/, MoveLabels /*labels*/) {
          meet(next, moves + 1);
        });
    pulse(std::ssize(system.moves.list));
  }
}

}  // namespace wc::general
