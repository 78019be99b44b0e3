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

bool is_in_scope(const Question& question) {
  const Board& board = question.board;
  const Rules& rules = question.rules;
  const bool along = question.task == Task::series_along;
  return question.moves.size() <= 3 && !board.drawn && !board.stream && !board.spans && question.heading &&
         (along || question.task == Task::count) && question.start.is_listed() &&
         (question.end.is_listed() || (along && !rules.stop_at_end)) &&
         (rules.only(kSteps | kStopAtEnd) || rules.only(kVia)) &&
         (!board.region || board.region->is_convex());
}

std::vector<Cell> via_in_order(const Question& question) {
  std::vector<Cell> via = question.rules.via;
  std::ranges::sort(via, {}, [&](Cell cell) { return dot(*question.heading, cell); });
  return via;
}

// Calls stage(starts, ends) for each set of legs that share their ends.
template <class Stage>
void for_each_stage(const Question& question, Stage stage) {
  const std::vector<Cell> via = via_in_order(question);
  std::span<const Cell> starts = question.start.cells;
  for (const Cell& cell : via) {
    stage(starts, std::span(&cell, 1));
    starts = std::span(&cell, 1);
  }
  stage(starts, question.task == Task::count ? std::span(question.end.cells) : std::span<const Cell>());
}

std::optional<Estimate> assess(const Question& question, const Context& context) {
  if (!is_in_scope(question)) return std::nullopt;
  const std::optional<Basis> basis = Basis::of(question.moves);
  const auto legs = static_cast<double>(question.start.cells.size() + question.rules.via.size());
  const auto listed = static_cast<double>(question.board.closed.size() + question.end.cells.size());
  if (!basis || (legs - 1) * listed > kMostLayoutWork) return std::nullopt;
  const bool is_small = question.window.volume() <= kSmallWindow && !question.moves.has_multiplicities();
  Estimate estimate;
  bool applies = true;
  double digits = 0;
  for_each_stage(question, [&](std::span<const Cell> starts, std::span<const Cell> ends) {
    for (const Cell start : starts) {
      const std::optional<Shape> shape = applies ? shape_of(question, *basis, {start, ends}) : std::nullopt;
      applies = shape.has_value();
      if (!applies) return;
      const Cost cost = is_small ? kSmallCost : with_ring(question.arithmetic, [&](const auto& ring) {
        return cost_of(*shape, ring, context);
      });
      estimate.seconds += 2e-5 + 2e-7 * (listed + shape->targets) + cost.seconds;
      // Sums and products of the legs' counts live beside a leg's own work.
      estimate.bytes = std::max(
          estimate.bytes, cost.bytes * (legs > 1 ? 2 + static_cast<double>(question.rules.via.size()) : 1));
      digits = std::max(digits, (shape->bits() + shape->weight_bits()) * std::log10(2));
    }
  });
  if (!applies) return std::nullopt;
  if (question.arithmetic.is_exact() && !is_small) {
    estimate.advice =
        fmt::format("an exact count here has up to {:.2g} digits, so use --mod or --approx", digits);
  }
  return estimate;
}

template <class Ring>
Answer run_in(const Ring& ring, const Question& question, Job& job) {
  using Value = typename Ring::Value;
  const Basis basis = *Basis::of(question.moves);
  // The routes to each end of the last stage. Before the first, one route stands at each start.
  std::vector<Value> arrivals(question.start.cells.size(), ring.from(uint64_t{1}));
  for_each_stage(question, [&](std::span<const Cell> starts, std::span<const Cell> ends) {
    std::vector<Value> next(ends.empty() ? question.terms : ends.size());
    for (size_t i = 0; i < starts.size(); ++i) {
      job.context().poll();
      const Course course = course_of(question, basis, {starts[i], ends});
      if (std::ranges::none_of(course.targets, [](const auto& target) { return target.has_value(); }))
        continue;
      const std::vector<Value> counts = count(course, ring, job);
      for (size_t end = 0; end < next.size(); ++end)
        ring.add(next[end], ring.multiply(arrivals[i], counts[end]));
    }
    arrivals = std::move(next);
  });
  Answer answer;
  if (question.task == Task::count) {
    Value total{};
    for (const Value& value : arrivals) ring.add(total, value);
    answer.count = Count(std::move(total));
    return answer;
  }
  answer.numbers = Numbers::zeros(question.arithmetic, arrivals.size());
  for (size_t i = 0; i < arrivals.size(); ++i) answer.numbers.set(i, std::move(arrivals[i]));
  return answer;
}

Answer run(const Question& question, Context& context) {
  Job job(context, assess(question, context)->seconds);
  return with_ring(question.arithmetic, [&](const auto& ring) { return run_in(ring, question, job); });
}

}  // namespace

const Engine kSparse{
    "sparse",
    "count and series --along between listed cells, with independent moves like right-down, on a board that "
    "is not drawn",
    "Independent moves reach a cell by one mix of moves, so the free routes are a binomial. Those that meet "
    "a closed cell are subtracted by the first one they meet, and those that cross a diagonal edge by "
    "reflection.",
    assess, run};

}  // namespace wc::sparse
