// Splits a question into legs: from each start to the first via cell, from one to the next, and on to the
// ends. Independent moves never turn back, so the via cells can be met in one order only.
#include "engines/sparse/sparse.hpp"

#include <cmath>

#include "engines/sparse/counts.hpp"
#include "model/region.hpp"

namespace wc::sparse {
namespace {

// The sweeps take a small window in less time than pricing it here would.
constexpr double kSmallWindow = 4096;
constexpr Cost kSmallCost{1e-4, 8e6};
// Laying out the legs costs their number times the cells that the question lists.
constexpr double kMostLayoutWork = 1e7;

bool is_in_scope(const System& system) {
  const Board& board = system.board;
  const bool along = system.task == Task::series_along;
  return system.moves.size() <= 3 && !board.drawn && !board.spans && (along || system.task == Task::count) &&
         system.start.is_listed() && (system.end.is_listed() || (along && !system.ends_absorb)) &&
         !(system.has(kRequiredCells) && system.has(kLengths | kAbsorbingEnds)) &&
         (!board.region || board.region->is_convex());
}

std::vector<Cell> via_in_order(const System& system) {
  std::vector<Cell> via = system.required;
  std::ranges::sort(via, {}, [&](Cell cell) { return dot(*system.heading, cell); });
  return via;
}

// Calls stage(starts, ends) for each set of legs that share their ends.
template <class Stage>
void for_each_stage(const System& system, Stage stage) {
  const std::vector<Cell> via = via_in_order(system);
  std::span<const Cell> starts = system.start.cells;
  for (const Cell& cell : via) {
    stage(starts, std::span(&cell, 1));
    starts = std::span(&cell, 1);
  }
  stage(starts, system.task == Task::count ? std::span(system.end.cells) : std::span<const Cell>());
}

// This engine's own costs choose among its formulas. Nearly all of them are products.
Work as_products(const Cost& cost) { return cost.seconds / kModularProduct.seconds() * kModularProduct; }

std::optional<Estimate> assess(const System& system, const Context& context) {
  if (!is_in_scope(system)) return std::nullopt;
  const std::optional<Basis> basis = Basis::of(system.moves);
  const auto legs = static_cast<double>(system.start.cells.size() + system.required.size());
  const auto listed = static_cast<double>(system.board.closed.size() + system.end.cells.size());
  if (!basis || (legs - 1) * listed > kMostLayoutWork) return std::nullopt;
  const bool is_small = system.window.volume() <= kSmallWindow && !system.moves.has_multiplicities();
  Estimate estimate;
  bool applies = true;
  double digits = 0;
  for_each_stage(system, [&](std::span<const Cell> starts, std::span<const Cell> ends) {
    for (const Cell start : starts) {
      const std::optional<Shape> shape = applies ? shape_of(system, *basis, {start, ends}) : std::nullopt;
      applies = shape.has_value();
      if (!applies) return;
      const Cost cost = is_small ? kSmallCost : with_ring(system.arithmetic, [&](const auto& ring) {
        return cost_of(*shape, ring, context);
      });
      estimate.work += (600 + 6 * (listed + shape->targets)) * kAllocation + as_products(cost);
      // Sums and products of the legs' counts live beside a leg's own work.
      estimate.bytes = std::max(
          estimate.bytes, cost.bytes * (legs > 1 ? 2 + static_cast<double>(system.required.size()) : 1));
      digits = std::max(digits, (shape->bits() + shape->weight_bits()) * std::log10(2));
    }
  });
  if (!applies) return std::nullopt;
  estimate.least_bytes = estimate.bytes;
  // Only laying a leg out shows whether it is walled in. One that is not has a limit on its time of its own.
  estimate.is_firm = system.arithmetic.is_exact() || legs > 1;
  if (system.arithmetic.is_exact() && !is_small) {
    estimate.advice =
        fmt::format("an exact count here has up to {:.2g} digits, so use --mod or --approx", digits);
  }
  return estimate;
}

template <class Ring>
Answer run_in(const Ring& ring, const System& system, Job& job) {
  using Value = typename Ring::Value;
  const Basis basis = *Basis::of(system.moves);
  // The routes to each end of the last stage. Before the first, one route stands at each start.
  std::vector<Value> arrivals(system.start.cells.size(), ring.from(uint64_t{1}));
  for_each_stage(system, [&](std::span<const Cell> starts, std::span<const Cell> ends) {
    std::vector<Value> next(ends.empty() ? system.terms : ends.size());
    for (size_t i = 0; i < starts.size(); ++i) {
      job.context().poll();
      const Course course = course_of(system, basis, {starts[i], ends});
      if (std::ranges::none_of(course.targets, [](const auto& target) { return target.has_value(); }))
        continue;
      const std::vector<Value> counts = count(course, ring, job);
      for (size_t end = 0; end < next.size(); ++end)
        ring.add(next[end], ring.multiply(arrivals[i], counts[end]));
    }
    arrivals = std::move(next);
  });
  Answer answer;
  if (system.task == Task::count) {
    Value total{};
    for (const Value& value : arrivals) ring.add(total, value);
    answer.count = Count(std::move(total));
    return answer;
  }
  answer.numbers = Numbers::zeros(system.arithmetic, arrivals.size());
  for (size_t i = 0; i < arrivals.size(); ++i) answer.numbers.set(i, std::move(arrivals[i]));
  return answer;
}

constexpr Method kSparse{"sparse",
                         "count and series --along between listed cells, with independent moves like "
                         "right-down, on a board that is not drawn",
                         "Independent moves reach a cell by one mix of moves, so the free routes are a "
                         "binomial. Those that meet a closed cell are subtracted by the first one they meet, "
                         "and those that cross a diagonal edge by reflection."};

void offer_formula(const SharedSystem& system, Offers& offers) {
  const std::optional<Estimate> estimate =
      offers.wants(kSparse) ? assess(*system, offers.context()) : std::nullopt;
  if (!estimate) return;
  offers.add(
      {&kSparse, *estimate, [system, bytes = estimate->bytes, work = estimate->work](Context& context) {
         const Lease lease = context.reserve(bytes, "this question");
         Job job(context, work.seconds());
         return with_ring(system->arithmetic, [&](const auto& ring) { return run_in(ring, *system, job); });
       }});
}

constexpr std::array kMethods{&kSparse};

}  // namespace

const Engine kEngine{kMethods, kThirdAxis | kShape | kLengths | kAbsorbingEnds | kRequiredCells,
                     offer_formula};

}  // namespace wc::sparse
