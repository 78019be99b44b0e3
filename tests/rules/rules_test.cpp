#include "support/brute_force.hpp"
#include "support/random_rules.hpp"

namespace wc::test {
namespace {

TEST(Rules, EveryCombinationAgreesWithBruteForce) {
  Random random(41);
  int with_routes = 0;
  for (int trial = 0; trial < trials(2500); ++trial) {
    const Question question =
        random_ruled_question(random, random.pick({Verb::count, Verb::atlas, Verb::series}));
    const auto expected = brute_force(question, 1500);
    if (!expected) continue;
    with_routes += question.task == Task::count && expected->count.to_string() != "0" ? 1 : 0;
    for (const char* method : {"general", "memo", ""}) {
      ASSERT_TRUE(same_answer(*expected, answer_of(question, method)))
          << method << " in trial " << trial << ": " << describe(question);
    }
  }
  EXPECT_GT(with_routes, trials(2500) / 20);
}

// Brute force cannot finish where walks never end. There, a finite count must already be reached by routes of
// 60 moves, an infinite one must grow after them, and a refusal must be of a cost that keeps improving.
TEST(Rules, CyclesGiveWhatLongRoutesGive) {
  Random random(42);
  int infinite = 0;
  int refused = 0;
  for (int trial = 0; trial < trials(3000); ++trial) {
    Question question = random_ruled_question(random, Verb::count);
    if (question.heading || question.rules.steps || question.window.cells() > 6) continue;
    question.arithmetic = {};
    question.rules.breaks = std::min<int64_t>(question.rules.breaks, 2);
    if (question.rules.max_turns > 3) question.rules.max_turns.reset();
    const auto within = [&](int64_t steps) {
      Question limited = question;
      limited.rules.steps = steps;
      limited.rules.at_most = true;
      return answer_of(limited, "general");
    };
    try {
      const Answer got = answer_of(question, "general");
      infinite += got.count.is_infinite() ? 1 : 0;
      ASSERT_TRUE(got.count.is_infinite() ? !same_answer(within(60), within(120))
                                          : same_answer(within(60), got))
          << "trial " << trial << ": " << describe(question);
    } catch (const Error& error) {
      ++refused;
      ASSERT_TRUE(mentions(error.what(), "each turn round a cycle"));
      if (question.rules.budget || question.rules.total) continue;
      ASSERT_NE(within(60).cost, within(120).cost) << describe(question);
    }
  }
  EXPECT_GT(infinite + refused, 0);
}

TEST(Rules, ABudgetMakesCyclesFiniteUnlessOneIsFree) {
  const Board board = with_costs(Board::open(4, 4), {1, 3, 1, 2, 1, 5, 1, 0, 4, 2, 1, 3, 0, 2, 2, 1});
  EXPECT_EQ(count_of(board, {.moves = "four", .budget = 16}), "1174");
  const Board free = with_costs(Board::open(2, 2), {0, 0, 5, 1});
  EXPECT_EQ(count_of(free, {.moves = "four", .budget = 1}), "infinite");
  EXPECT_EQ(count_of(free, {.moves = "four", .budget = 0}), "0");
}

TEST(Rules, NegativeCostsNeedOnlyThatNoCycleOnARouteFalls) {
  // The cycle on the right is behind a wall, and the other costs 1 a turn.
  const Board board = with_costs(board_of({"SE#.."}), {-2, 3, 0, -5, -5});
  EXPECT_EQ(count_of(board, {.moves = "four", .budget = 3}), "3");
  EXPECT_EQ(count_of(board, {.moves = "four", .total = 3}), "1");
  EXPECT_EQ(count_of(board, {.moves = "four", .cheapest = true}), "1");
  EXPECT_EQ(count_of(board, {.moves = "four", .budget = -99, .breaks = 2}), "infinite");
  EXPECT_TRUE(mentions(
      error_of(Error::Kind::input, [&] { count_of(board, {.moves = "four", .total = 3, .breaks = 2}); }),
      "lowers the cost"));
  EXPECT_TRUE(
      mentions(error_of(Error::Kind::input, [&] { count_of(board, {.moves = "four", .richest = true}); }),
               "no route is the richest"));
}

TEST(Rules, LimitsThatCannotBindCostNothing) {
  const Board board = with_costs(board_of({"..#", ".#.", "..."}), std::vector<int64_t>(9, 1));
  EXPECT_EQ(count_of(board, {.moves = "four", .budget = kFar, .cheapest = true}), "1");
  EXPECT_EQ(
      count_of(board, {.moves = "four", .budget = kFar, .breaks = kFar, .max_turns = kFar, .shortest = true}),
      "6");
}

TEST(Rules, RefusesWhatCannotBeAnswered) {
  const Board ones = with_costs(Board::open(2, 2), {1, 1, 1, 1});
  EXPECT_TRUE(
      mentions(error_of(Error::Kind::limit, [&] { count_of(ones, {.moves = "four", .budget = kFar}); }),
               "lower --budget"));
  const Board dear = with_costs(Board::open(1, 12), std::vector<int64_t>(12, kFar));
  EXPECT_TRUE(
      mentions(error_of(Error::Kind::input, [&] { count_of(dear, {.cheapest = true}); }), "overflows"));
  EXPECT_EQ(count_of(dear, {.budget = kFar}), "0");
  const Board cheap = with_costs(Board::open(1, 12), std::vector<int64_t>(12, -kFar));
  EXPECT_EQ(count_of(cheap, {.total = 0}), "0");
  std::vector<int64_t> down_and_up(24, kFar);
  std::fill_n(down_and_up.begin(), 12, -kFar);
  const Board valley = with_costs(Board::open(1, 24), down_and_up);
  EXPECT_TRUE(mentions(error_of(Error::Kind::input, [&] { count_of(valley, {.total = 0}); }), "overflows"));
  Board misshapen = Board::open(2, 3);
  misshapen.costs = ones.costs;
  EXPECT_TRUE(mentions(error_of(Error::Kind::input, [&] { count_of(misshapen, {.budget = 3}); }),
                       "one cost for each cell"));
}

}  // namespace
}  // namespace wc::test
