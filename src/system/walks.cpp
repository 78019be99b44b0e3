#include "system/walks.hpp"

namespace wc {
namespace {

// Moves that cannot cycle gain at least 1 along their heading, so no walk in the window has this many.
int64_t too_many_steps(const System& system) {
  if (!system.heading) return kFar;
  Int128 gain = 1;
  for (int axis = 0; axis < 3; ++axis) {
    gain += Int128{std::abs(coordinate(*system.heading, axis))} * (system.window.span(axis).size() - 1);
  }
  return static_cast<int64_t>(std::min<Int128>(gain, kFar));
}

}  // namespace

Walks walks_of(const System& system, Task task, int64_t steps, bool at_most) {
  Walks walks{&system, system.start, system.end, std::min(steps, too_many_steps(system))};
  if (task == Task::arrivals) walks.end = {.any = true};
  if (task == Task::departures) walks.start = {.any = true};
  if (task == Task::series_along) {
    const Cell first = system.start.cells[0];
    walks.end = {.cells = {first, first + (system.terms - 1) * system.along}};
  }
  const bool totals = task == Task::count || task == Task::series_by_steps;
  // Spreading from a few cells leaves most of the others empty at any one time.
  // And going backward, a weight that depends on the cell left multiplies a sum once, and not each of its
  // terms.
  const bool weighs_departures =
      system.has(kFactors) && std::ranges::all_of(system.layers->factors, &Factor::on_departure);
  // The lists of --by grow only forward.
  walks.backward =
      task == Task::departures || (totals && !system.has(kShifts) &&
                                   (!walks.start.is_listed() || weighs_departures) && walks.end.is_listed());
  if (at_most || task == Task::series_by_steps) {
    // Totals are read at the far side after every step. An atlas is fed at the near side instead, and
    // traffic is fed by its pass from the end.
    const bool at_far_side = totals || task == Task::traffic;
    (at_far_side != walks.backward ? walks.early_end : walks.late_start) = true;
  }
  return walks;
}

}  // namespace wc
