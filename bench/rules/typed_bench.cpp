// A built-in rule, as the baseline, against the same rule typed as an expression.
#include "race.hpp"

namespace wc::bench {
namespace {

Board town_with_costs(int64_t side) {
  Board board = noise_board(side, side);
  std::mt19937_64 random(2);
  Buffer<uint8_t> costs(side * side);
  for (uint8_t& cost : costs) cost = 1 + random() % 9;
  board.costs = std::make_shared<const Costs>(side, side, std::move(costs));
  return board;
}

void typed(benchmark::State& state, int64_t side, Options built_in, Options own) {
  const Board board = town_with_costs(side);
  built_in.mod = own.mod = 1'000'000'007;
  race(
      state, [&] { return ask(Verb::count, board, built_in).count.integer(); },
      [&] { return ask(Verb::count, board, own); });
}

#define TYPED(name, ...) \
  BENCHMARK_CAPTURE(typed, name, __VA_ARGS__)->Iterations(5)->Unit(benchmark::kMillisecond)

TYPED(budget, 500, {.budget = 5000}, {.accept = {"sum(v) <= 5000"}});
TYPED(remainder, 2048, {.total_mod = 50}, {.accept = {"sum(v) % 50 = 0"}});
TYPED(turns, 2048, {.max_turns = 60}, {.allow = {"sum(turn) <= 60"}});
TYPED(via, 8192, {.via = {{20, 20}}}, {.accept = {"max(r = 20 and c = 20)"}});
TYPED(steps, 512, {.moves = "four", .max_steps = 3000}, {.moves = "four", .allow = {"t <= 3000"}});
TYPED(moves, 8192, {.moves = "delannoy"}, {.moves = "king", .allow = {"dr >= 0 and dc >= 0"}});

}  // namespace
}  // namespace wc::bench
