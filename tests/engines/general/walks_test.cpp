#include "support/brute_force.hpp"
#include "support/questions.hpp"

namespace wc::test {
namespace {

Question random_walk_question(Random& random, bool with_steps) {
  const Board board = random_board(random, random.between(1, 4), random.between(1, 4));
  Options options{.moves = random_moves(random)};
  random_ends(random, board, options);
  random_arithmetic(random, options);
  options.of = random.pick({waycount::Of::arrivals, waycount::Of::departures, waycount::Of::traffic});
  if (with_steps) (random.one_in(2) ? options.steps : options.max_steps) = random.between(0, 4);
  options.shortest = random.one_in(5);
  return make_question(
      options.steps && random.one_in(3) ? Verb::series : random.pick({Verb::count, Verb::atlas}), board,
      options);
}

TEST(General, AgreesWithBruteForce) {
  Random random(1);
  int compared = 0;
  for (int trial = 0; trial < trials(1500); ++trial) {
    const Question question = random_walk_question(random, random.one_in(2));
    const auto expected = brute_force(question, 5000);
    if (!expected) continue;
    ++compared;
    for (const char* method : {"general", "memo"}) {
      ASSERT_TRUE(same_answer(*expected, answer_of(question, method)))
          << method << ": " << describe(question);
    }
  }
  EXPECT_GT(compared, trials(1500) / 2);
}

// On n cells, a number is infinite exactly when routes of 2n to 4n moves add to it: a cycle has at most n
// moves, and so have the ways to it and on from it.
TEST(General, IsInfiniteExactlyWhereLongRoutesAdd) {
  Random random(2);
  int infinite = 0;
  for (int trial = 0; trial < trials(600); ++trial) {
    Question question = random_walk_question(random, false);
    question.rules.shortest = false;
    const Answer got = answer_of(question, "general");
    ASSERT_TRUE(same_answer(got, answer_of(question, "memo"))) << describe(question);
    question.arithmetic = {};
    question.rules.at_most = true;
    const auto within = [&](int64_t steps) {
      question.rules.steps = steps;
      return answer_of(question, "general");
    };
    const Answer few = within(2 * question.window.cells());
    const Answer many = within(4 * question.window.cells());
    bool any = got.count.is_infinite();
    ASSERT_EQ(any, few.count.integer() != many.count.integer()) << describe(question);
    for (size_t i = 0; i < got.numbers.size(); ++i) {
      ASSERT_EQ(got.numbers.is_infinite(i), few.numbers.at(i).integer() != many.numbers.at(i).integer())
          << describe(question);
      any = any || got.numbers.is_infinite(i);
    }
    ASSERT_EQ(any, !got.cycle.empty());
    infinite += any ? 1 : 0;
    for (size_t i = 1; i < got.cycle.size(); ++i) {
      Question hop = question;
      hop.task = Task::count;
      hop.rules = {.steps = 1};
      hop.start = {.cells = {got.cycle[i - 1]}};
      hop.end = {.cells = {got.cycle[i]}};
      ASSERT_GT(brute_force(hop)->count.integer(), 0) << describe(question);
      ASSERT_EQ(got.cycle.front(), got.cycle.back());
    }
  }
  EXPECT_GT(infinite, 0);
}

TEST(General, ReachabilityIsNotReadFromAResidue) {
  EXPECT_EQ(count_of(Board::open(3, 3), {.moves = "four", .mod = 1}), "infinite");
  EXPECT_EQ(count_of(board_of({"..#."}), {.moves = "four", .mod = 7}), "0");
}

TEST(General, WalksALongCorridorWithoutRecursion) {
  for (const char* method : {"general", "memo"}) {
    EXPECT_EQ(count_of(Board::open(1, 200'000), {.method = method}), "1");
  }
}

}  // namespace
}  // namespace wc::test
