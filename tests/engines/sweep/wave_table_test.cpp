// Runs of jumps and short cyclic counters on the wavefront, on boards several bands high.
#include "support/mixed_rules.hpp"
#include "support/random_rules.hpp"

namespace wc::test {
namespace {

// Says whether the wavefront applied, and found some route.
bool compare_with_cells(Random& random, const Board& board, Options options) {
  random_ends(random, board, options);
  options.of = random.pick({waycount::Of::arrivals, waycount::Of::departures});
  if (random.one_in(5)) options.breaks = 1;
  if (random.one_in(8)) options.via = {random.cell_in(board.box)};
  const Question question = make_question(random.pick({Verb::count, Verb::atlas}), board, options);
  if (!applies("wavefront", question)) return false;
  const Answer expected = answer_of(question, "cells");
  EXPECT_TRUE(engine_gives("wavefront", question, expected));
  return question.task != Task::count || expected.count.to_string() != "0";
}

TEST(WaveTable, SlidingSumsAgreeWithSingleJumps) {
  Random random(1);
  int with_routes = 0;
  for (int trial = 0; trial < trials(60) && !HasFailure(); ++trial) {
    Options options;
    options.mod = random_modulus(random);
    options.moves = fmt::format("0,{}..{}", random.between(1, 2), random.between(2, 9));
    for (int64_t left = random.between(1, 2); left > 0; --left) {
      const Cell lo{random.between(0, 2), random.between(-4, 2)};
      options.moves += fmt::format(" {}..{},{}..{}", lo.row + 1, lo.row + random.pick({1, 2, 7}), lo.col,
                                   lo.col + random.pick({0, 1, 6}));
    }
    if (random.one_in(4))
      options.allow = {random.pick({"(r * c) % 7 != 3 or dr = 0", "t % 2 = 0 or dc >= 0"})};
    with_routes += compare_with_cells(
                       random, random_board(random, random.between(1, 100), random.between(1, 70)), options)
                       ? 1
                       : 0;
  }
  EXPECT_GT(with_routes, trials(60) / 4);
}

TEST(WaveTable, CountersAsLayersAgreeWithTheWideCounter) {
  Random random(2);
  int with_routes = 0;
  for (int trial = 0; trial < trials(60) && !HasFailure(); ++trial) {
    Options options;
    options.approx = random.one_in(4);
    if (!options.approx) options.mod = random_modulus(random);
    options.moves = random_forward_moves(random);
    const int64_t sums = random.between(2, 12);
    options.accept = {random.one_in(2) ? fmt::format("xor(v) = {}", random.between(0, 9))
                                       : fmt::format("sum(v) % {} = {}", sums, random.between(0, sums - 1))};
    const Board board = random_board(random, random.between(1, 80), random.between(1, 50));
    with_routes +=
        compare_with_cells(random, with_random_costs(random, board, {0, random.pick({3, 15})}), options) ? 1
                                                                                                         : 0;
  }
  EXPECT_GT(with_routes, trials(60) / 4);
}

}  // namespace
}  // namespace wc::test
