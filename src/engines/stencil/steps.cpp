// Walks of exactly, or at most, t moves: t steps of a stencil over the cells that can matter.
#include "engines/stencil/steps.hpp"

#include <cmath>

#include "model/store_count.hpp"

namespace wc::steps {
namespace {

// Exact counts are planned as if every move were always legal. Walls seldom cut their length to less
// than this share.
constexpr double kLeastShareOfPlanes = 0.25;

Walks walks_asked(const System& system) {
  return walks_of(system, system.task, *system.rules.steps, system.rules.at_most);
}

void accumulate(const Arithmetic& arithmetic, Count& sum, const Count& term) {
  if (!arithmetic.is_approx()) {
    sum = convert(sum.integer() + term.integer(), arithmetic);
    return;
  }
  Approx value = sum.approx();
  ApproxRing::add(value, term.approx());
  sum = Count(value);
}

Count count_walks(const Walks& walks, Context& context) {
  const Arithmetic& arithmetic = walks.system->arithmetic;
  if (walks.system->rules.at_most) {
    Count sum = convert(0, arithmetic);
    read_totals(
        walks, [&](const Count& term) { accumulate(arithmetic, sum, term); }, {}, context);
    return sum;
  }
  const Course course(walks, context);
  Stencil stencil(course, walks.backward, context);
  Layer layer = stencil.first_layer();
  run_pass(course, stencil, layer, {}, {}, context);
  return stencil.total(layer);
}

Numbers series_of(const Walks& walks, Context& context) {
  const System& system = *walks.system;
  Lease lease = context.reserve(system.numbers() * Numbers::bytes_each(system.arithmetic), "the series");
  Numbers numbers = Numbers::zeros(system.arithmetic, system.terms);
  size_t next = 0;
  const auto store = [&](const Count& term) {
    if (system.arithmetic.is_exact()) {
      context.resize(lease, lease.bytes() + ExactRing::heap_bytes(term.integer()), "the series");
    }
    store_count(numbers, next++, term);
  };
  read_totals(walks, store, {}, context);
  return numbers;
}

std::optional<Estimate> assess(const System& system, const Context& /*context*/) {
  if (!system.rules.steps || !system.rules.only(kSteps | kStopAtEnd) || system.task == Task::routes)
    return {};
  if (system.arithmetic.is_exact() && growth_per_step(system.moves, system.window) > kMostExactGrowth)
    return {};
  return estimate_of(walks_asked(system), system.task);
}

// Other methods jump ahead where they can, so one that is left to step for years is out of reach.
void refuse_if_endless(const Walks& walks) {
  constexpr double kMostSeconds = 365 * 86400.0;
  constexpr int64_t kStepsWorthChecking = 1 << 16;
  const double seconds = walks.steps < kStepsWorthChecking ? 0 : cost_of(walks).seconds;
  if (seconds <= kMostSeconds) return;
  over_limit(
      "{} steps would take about {}; allow fewer, or count with --mod on a board of up to 2^20 cells, where "
      "a recurrence jumps ahead",
      walks.steps, spell_seconds(seconds));
}

Answer run(const System& system, Context& context) {
  const Walks walks = walks_asked(system);
  refuse_if_endless(walks);
  if (system.task == Task::count) return {.count = count_walks(walks, context)};
  if (system.task == Task::series_by_steps) return {.numbers = series_of(walks, context)};
  return {.numbers = numbers_of(walks, system.task, {}, context)};
}

}  // namespace

Estimate estimate_of(const Walks& walks, Task task) {
  const System& system = *walks.system;
  const Cost cost = cost_of(walks);
  const bool traffic = task == Task::traffic;
  const bool exact = system.arithmetic.is_exact();
  const double numbers = task == Task::count ? 0 : system.numbers();
  const double filled_numbers = is_atlas(task) ? std::min(numbers, cost.box.volume()) : numbers;
  const auto bytes_with = [&](double planes, double saved, double plane_bytes, double long_numbers) {
    const double layers =
        traffic ? planes * (saved + 6) + 2 * cost.spare_planes + 6 : planes + cost.spare_planes;
    return layers * plane_bytes + (exact ? long_numbers * (8 * planes + 40) : 0);
  };
  const double answer = numbers * Numbers::bytes_each(system.arithmetic);
  Estimate estimate{
      cost.seconds + 2e-9 * numbers,
      answer + cost.tape_bytes + bytes_with(cost.planes, kMostSavedLayers, cost.plane_bytes, filled_numbers)};
  // A box is seldom more than a few times the cone in it.
  const double sure_numbers = std::min(filled_numbers, cost.least_plane_bytes / sizeof(uint64_t)) / 8;
  estimate.least_bytes = answer + bytes_with(std::ceil(kLeastShareOfPlanes * cost.planes), kFewestSavedLayers,
                                             cost.least_plane_bytes / 2, sure_numbers);
  if (traffic) {
    constexpr double kPassesAndProducts = 24;
    estimate.seconds *= kPassesAndProducts + cost.planes / 8;
  }
  if (exact && cost.planes > 4) {
    estimate.advice =
        fmt::format("the exact count may have {:.2g} digits, and --mod would keep it short",
                    static_cast<double>(walks.steps) * std::log10(growth_per_step(system.moves, cost.box)));
  }
  return estimate;
}

const Engine kStencil{
    "stencil", "--steps and --max-steps, alone or with --stop-at-end",
    "Keeps the number of walks of t moves to each cell, and gets those of t + 1 moves by adding shifted "
    "copies, a vector at a time. It visits only cells that a start can reach and that can reach an end in "
    "time.",
    assess, run};

}  // namespace wc::steps
