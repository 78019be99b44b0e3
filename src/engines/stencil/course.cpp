#include "engines/stencil/course.hpp"

#include "system/bounds.hpp"

namespace wc::stencil {
namespace {

int64_t remainder_of(Int128 value, int64_t period) {
  return static_cast<int64_t>((value % period + period) % period);
}

FlatLayout layout_of(const Walks& walks, const Reachable& reachable, Context& context) {
  const Ends& near = walks.backward ? walks.end : walks.start;
  // Under a clock of costs, walks that set out together do not keep in step.
  const bool in_step = near.is_listed() && !walks.by_cost;
  // The stepper lists where far moves land, if that is all that there is to know of them.
  const System& system = *walks.system;
  const bool lists_far_moves =
      system.board.wraps() && system.layers->masks.empty() && !system.has(kFactors | kPassableCells);
  return flatten(*walks.system, reachable.box({0, walks.steps}),
                 in_step ? std::span(near.cells) : std::span<const Cell>(),
                 walks.backward ? walks.early_end : walks.late_start, context, lists_far_moves);
}

}  // namespace

Span sums_of(const Walks& walks) {
  return walks.system->counter && !walks.by_cost ? *counter_range(*walks.system) : Span{0, 0};
}

Course::Course(Walks of, Context& context)
    : walks(std::move(of)),
      layers(*walks.system->layers),
      reachable(walks),
      board(*walks.system, layout_of(walks, reachable, context), context),
      kernels(
          lanes::kernels_for(context.simd(), walks.system->arithmetic, walks.system->objective.has_value())),
      sums(sums_of(walks)),
      // An odd multiple, so that the sheets do not compete for the same sets of the cache.
      pitch(board.length() | FlatBoard::kGrain) {
  if (board.period() == 1) return;
  drift = remainder_of(board.layout().offset(board.layout().moves[0].step), board.period());
  for (const Cell seed : (walks.backward ? walks.end : walks.start).cells) {
    const std::optional<int64_t> position = board.position(seed);
    if (position)
      first_phase =
          remainder_of(*position - Int128{walks.backward ? walks.steps : 0} * drift, board.period());
  }
}

int64_t Course::phase_at(int64_t time) const {
  return remainder_of(first_phase + Int128{time} * drift, board.period());
}

std::vector<int64_t> Course::sheets_of(std::span<const int> some_layers, bool at_end) const {
  const bool tests_sums = at_end && walks.system->counter && !walks.by_cost;
  std::vector<int64_t> found;
  for (int64_t sum = sums.lo; sum <= sums.hi; ++sum) {
    if (tests_sums ? !walks.system->counter->accepts(sum) : sum != 0) continue;
    for (const int layer : some_layers) found.push_back(sheet(sum, layer));
  }
  return found;
}

}  // namespace wc::stencil
