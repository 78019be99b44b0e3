// The engines for boards too long to sweep, against the general engine on short ones.
#include "plan/planner.hpp"
#include "support/strips.hpp"

namespace wc::test {
namespace {

TEST(Strip, AgreesWithGeneral) {
  Random random(28);
  int nonzero = 0;
  for (int trial = 0; trial < trials(400); ++trial) {
    Options options{.moves = random.pick({"right-down", "delannoy", "forward-knight", "0,1 1,1 -1,1",
                                          "0,1* 1,0* 1,1:3", "0,-1 -1,0 -2,-1", "1,-1 1,1 2,0"})};
    const Board board = random_strip(random, random.between(1, 4), random.between(5, 90), options);
    if (random.one_in(4)) options.breaks = random.between(1, 2);
    if (random.one_in(6)) options.max_turns = random.between(0, 4);
    const Question question = make_question(Verb::count, board, options);
    Context context({.threads = 1, .eager = true});
    if (!plan::can_stream(question, context, "strip")) continue;
    const Answer expected = answer_of(question, "general");
    nonzero += int{expected.count.integer() != 0};
    ASSERT_TRUE(same_answer(expected, plan::solve(question, context, "strip"))) << describe(question);
  }
  EXPECT_GT(nonzero, trials(400) / 5);
}

TEST(Binomials, AgreeWithGeneral) {
  Random random(29);
  int tried = 0;
  for (int trial = 0; trial < trials(300); ++trial) {
    Options options{.moves = random.pick({"right-down", "delannoy", "1,1:5 1,0 0,1"})};
    Board board = Board::open(random.between(1, 40), random.between(1, 40));
    while (random.one_in(2)) board.closed.push_back(random.cell_in(board.box));
    random_ends(random, board, options);
    random_arithmetic(random, options);
    const Question question = make_question(Verb::count, board, options);
    if (!applies("binomials", question)) continue;
    ++tried;
    ASSERT_TRUE(engine_gives("binomials", question, answer_of(question, "general")));
  }
  EXPECT_GT(tried, trials(300) / 2);
}

TEST(Binomials, AgreeWithTheSweepWhereFloatsNeedAnExponent) {
  const Question question =
      make_question(Verb::count, Board::open(3000, 2500),
                    {.moves = "delannoy", .end = {waycount::Cells::last_row}, .approx = true});
  EXPECT_TRUE(same_answer(answer_of(question, "wavefront"), answer_of(question, "binomials")));
}

}  // namespace
}  // namespace wc::test
