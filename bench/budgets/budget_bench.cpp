// Routes within a budget, modulo a prime, against the textbook triple loop.
#include "race.hpp"

namespace wc::bench {
namespace {

constexpr int64_t kSide = 500;
constexpr int64_t kBudgetGiven = 5000;
constexpr uint32_t kPrime = 1'000'000'007;

// The modulus is a constant, so the compiler replaces `%` by multiplications, and may use vectors.
uint64_t textbook_budget(const IntegerTable& costs) {
  using List = std::vector<uint32_t>;
  std::vector<List> above(kSide + 1, List(kBudgetGiven + 1));
  std::vector<List> row = above;
  row[1][0] = 1;
  for (int64_t r = 0; r < kSide; ++r) {
    above.swap(row);
    for (int64_t c = 1; c <= kSide; ++c) {
      const int64_t cost = costs.values[r * kSide + c - 1];
      std::fill_n(row[c].begin(), cost, 0);
      for (int64_t spent = cost; spent <= kBudgetGiven; ++spent) {
        row[c][spent] = (above[c][spent - cost] + row[c - 1][spent - cost]) % kPrime;
      }
    }
  }
  uint64_t routes = 0;
  for (const uint32_t count : row[kSide]) routes = (routes + count) % kPrime;
  return routes;
}

// Costs run from 0 to the argument. With 10, about half the routes are within the budget.
void budget(benchmark::State& state) {
  std::mt19937_64 random(1);
  IntegerTable costs{kSide, kSide, std::vector<int64_t>(kSide * kSide)};
  for (int64_t& cost : costs.values) cost = static_cast<int64_t>(random() % (state.range(0) + 1));
  Board board = Board::open(kSide, kSide);
  board.costs = std::make_shared<const Costs>(costs);
  race(
      state, [&] { return textbook_budget(costs); },
      [&] { return ask(Verb::count, board, {.budget = kBudgetGiven, .mod = kPrime}); });
}
BENCHMARK(budget)->Arg(10)->Arg(15)->Iterations(3)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace wc::bench
