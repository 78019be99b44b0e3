// K breaks are a budget of K on an open board where each closed cell costs 1.
#include "engines/budget/budget.hpp"
#include "plan/restate.hpp"

namespace wc::plan {
namespace {

// Beyond this, a cost for every cell of the box is no gain over the states of the general engine.
constexpr double kMostCostedCells = 1 << 28;

Question with_budget(Question question, std::vector<int64_t> costs) {
  Board& board = question.board;
  board.drawn = nullptr;
  board.closed.clear();
  board.costs = std::make_shared<const Costs>(Costs{board.box.rows(), board.box.cols(), std::move(costs)});
  question.rules.budget = std::exchange(question.rules.breaks, 0);
  question.sink = nullptr;
  return question;
}

// Opening the closed cells would let rays and diagonals pass them for free.
std::optional<Estimate> assess_breaks(const Question& question, const Context& context) {
  const Board& board = question.board;
  if (question.rules.breaks == 0 || !question.rules.only(kBreaks | kStopAtEnd) || board.axes != 2 ||
      board.box.volume() > kMostCostedCells || question.moves.has_rays() || question.moves.has_guards()) {
    return {};
  }
  // The estimate looks only at the range of the costs.
  std::optional<Estimate> estimate = budget::kBudgetRows.assess(with_budget(question, {0, 1}), context);
  if (!estimate) return {};
  estimate->seconds += 2e-6 + board.box.volume() * 4e-9;
  estimate->bytes += board.box.volume() * (sizeof(int64_t) + 1) + 2 * board.bytes() + 4096;
  return estimate;
}

Answer run_breaks(const Question& question, Context& context) {
  const Box& box = question.board.box;
  const std::shared_ptr<const BitGrid> open = question.board.bits(box);
  std::vector<int64_t> costs(box.cells());
  Pulse pulse(context);
  for_each_cell(box, [&](Cell cell) {
    costs[box.index(cell)] = open->is_open(cell.row, cell.col) ? 0 : 1;
    pulse();
  });
  return budget::kBudgetRows.run(with_budget(question, std::move(costs)), context);
}

}  // namespace

const Engine kBreaksAsBudget{
    .name = "breaks",
    .scope = "count, arrivals, departures and series --along under --breaks, with jumps that only go forward",
    .idea =
        "It opens the closed cells and gives each a cost of 1. The breaks are then a budget, and each cell "
        "gets a list of counts by the breaks used.",
    .assess = assess_breaks,
    .run = run_breaks};

}  // namespace wc::plan
