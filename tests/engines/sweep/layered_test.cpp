#include "support/mixed_rules.hpp"
#include "support/random_rules.hpp"

namespace wc::test {
namespace {

TEST(Cells, AgreeWithGeneralUnderAnyRules) {
  compare_with_general("cells", {.side = 9, .forward = true}, 900);
}
TEST(Cells, AgreeWithGeneralOnWideCounters) {
  compare_with_general("budget", {.side = 24, .forward = true, .spends = true}, 80);
}
TEST(Cells, AgreeWithGeneralOnTheBestRoutes) {
  compare_with_general("best", {.side = 14, .forward = true, .best = true}, 200);
}
TEST(Wavefront, AgreesWithGeneralUnderAnyRules) {
  compare_with_general("wavefront", {.side = 12, .forward = true, .counter = false}, 1200, 12);
}
// Taller than a band.
TEST(Wavefront, AgreesWithGeneralUnderAnyRulesOnLargerBoards) {
  compare_with_general("wavefront", {.side = 90, .forward = true, .counter = false, .modular = true}, 60, 15);
}
TEST(Residues, AgreeWithGeneralUnderAnyRules) {
  compare_with_general("residues", {.side = 12, .forward = true}, 300, 12);
}

TEST(Cells, CountsPastEveryModulus) {
  Random random(44);
  const Board board = with_random_costs(random, Board::open(40, 40), {0, 3});
  Question question = make_question(Verb::count, board, {.budget = 118});
  const Answer exact = answer_of(question, "general");
  ASSERT_GT(exact.count.integer(), Integer(1) << 66);
  EXPECT_TRUE(engine_gives("budget", question, exact));
  for (const int bits : {31, 32, 63, 64}) {
    for (const int offset : {-1, 0}) {
      const Integer modulus = (Integer(1) << bits) + offset;
      question.arithmetic = arithmetic_of({.mod = modulus});
      EXPECT_TRUE(
          engine_gives("budget", question, {.count = Count(Integer(exact.count.integer() % modulus))}));
    }
  }
}

}  // namespace
}  // namespace wc::test
