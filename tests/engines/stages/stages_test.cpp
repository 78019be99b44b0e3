#include "support/mixed_rules.hpp"

namespace wc::test {
namespace {

TEST(Stages, AgreeWithGeneralUnderALimitOnTurns) {
  compare_with_general("stages", {.side = 6, .turns = true}, 900);
  compare_with_general("stages", {.side = 20, .counter = false, .turns = true}, 60);
}
TEST(Stages, AgreeWithGeneralByTheSteps) { compare_with_general("stages", {.side = 5, .steps = 9}, 600); }
TEST(Stages, AgreeWithGeneralByTheCost) { compare_with_general("stages", {.side = 5, .spends = true}, 600); }

TEST(Stages, AreExactOnBothSidesOfWhatAFloatHolds) {
  for (const int64_t turns : {9, 10, 11, 12, 13, 14, 15, 16}) {
    const Question question =
        make_question(Verb::count, Board::open(30, 30), {.moves = "four", .max_turns = turns});
    const Answer expected = answer_of(question, "general");
    if (turns == 9 || turns == 16) {
      EXPECT_EQ((expected.count.integer() >> 53) > 0, turns == 16);
    }
    EXPECT_TRUE(same_answer(expected, answer_of(question, "stages"))) << turns;
  }
}

// With at most two turns a route leaves the first row or column at one of n - 2 places, or takes a corner.
TEST(Stages, CountALargeBoardInTheMemoryOfAFewLayers) {
  const Options options{.moves = "four", .max_turns = 2, .mod = 1'000'000'007, .memory = 64 << 20};
  EXPECT_EQ(count_of(Board::open(1000, 1000), options), std::to_string(2 * 998 + 2));
}

TEST(Stages, GiveWayWhereRoutesComeToFewStates) {
  const auto method_for = [](int64_t side, int64_t turns) {
    const Options options{.moves = "four", .max_turns = turns, .mod = 1'000'000'007};
    return answer_of(make_question(Verb::count, Board::open(side, side), options), "").method;
  };
  EXPECT_EQ(method_for(3000, 0), "general");
  EXPECT_EQ(method_for(300, 6), "stages");
}

}  // namespace
}  // namespace wc::test
