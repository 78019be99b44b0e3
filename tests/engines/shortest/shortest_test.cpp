#include "engines/shortest/search.hpp"
#include "support/any_board.hpp"
#include "support/brute_force.hpp"
#include "support/mixed_rules.hpp"

namespace wc::test {
namespace {

void compare_shortest_with_general(uint64_t seed, int count, int64_t side, const char* moves) {
  Random random(seed);
  for (int trial = 0; trial < trials(count); ++trial) {
    Options options{.shortest = true};
    const Board board = any_kind_of_board(random, side, options);
    if (moves != nullptr && board.axes == 2) options.moves = moves;
    if (options.moves != "octile" && random.one_in(4)) options.max_steps = random.between(0, side);
    random_arithmetic(random, options);
    const Question question = any_task(random, board, options);
    ASSERT_TRUE(engine_gives("shortest", question, answer_of(question, "general")));
  }
}

TEST(Shortest, AgreesWithGeneral) { compare_shortest_with_general(1, 1200, 9, nullptr); }
TEST(Shortest, AgreesWithGeneralOnOctileMaps) { compare_shortest_with_general(2, 60, 60, "octile"); }
TEST(Shortest, AgreesWithGeneralOnRays) { compare_shortest_with_general(3, 100, 16, "rook 1,1*:2 -1,-2"); }

TEST(Shortest, AgreesWithGeneralUnderAnyRules) {
  compare_with_general("shortest", {.side = 7, .best = true}, 900);
}
TEST(Shortest, AgreesWithGeneralUnderAnyRulesOnLargerBoards) {
  compare_with_general("shortest", {.side = 30, .counter = false, .best = true}, 50);
}

TEST(Shortest, RoutesAreSimple) {
  Random random(4);
  for (int trial = 0; trial < trials(100); ++trial) {
    Options options{.simple = true, .shortest = true};
    const Board board = any_kind_of_board(random, 3, options);
    const Question question = any_task(random, board, options);
    ASSERT_TRUE(same_answer(brute_force(question).value(), answer_of(question, "shortest")))
        << describe(question);
  }
}

// The closest calls are the convergents of sqrt(2), which fall on alternate sides of it.
TEST(Shortest, DistancesCompareAsLengthsDo) {
  for (int64_t a = 1, b = 1; b < shortest::kMostStates; a += 2 * b, b = a - b) {
    EXPECT_EQ(a * shortest::kStraight < b * shortest::kDiagonal, (Length{a, 0} < Length{0, b}));
    EXPECT_NE(a * shortest::kStraight, b * shortest::kDiagonal);
    EXPECT_EQ(shortest::length_of(a * shortest::kStraight + b * shortest::kDiagonal), (Length{a, b}));
  }
}

// OEIS A120399.
TEST(Shortest, CountsKnightsRoutesAcrossAChessboard) {
  EXPECT_EQ(count_of(Board::open(8, 8), {.moves = "knight", .shortest = true, .method = "shortest"}), "108");
}

TEST(Shortest, GivesZeroAndNoLengthForAnUnreachableEnd) {
  const Options options{.moves = "octile", .shortest = true};
  const Answer answer = answer_of(make_question(Verb::count, board_of({".#", "#."}), options), "shortest");
  EXPECT_EQ(answer.count.integer(), 0);
  EXPECT_FALSE(answer.length);
}

TEST(Shortest, SearchesOnlyNearTheEndsOfAHugeBox) {
  const Cell start{kFar / 2, kFar / 2};
  const Options options{.moves = "octile", .start = {start}, .end = {start + Cell{5, 10}}, .shortest = true};
  const Answer answer = answer_of(make_question(Verb::count, Board::open(kFar, kFar), options));
  EXPECT_EQ(answer.count.integer(), 252);
  EXPECT_EQ(answer.length, (Length{5, 5}));
}

TEST(Shortest, SeesAtOnceThatAnEndOfAHugeBoxIsOutOfReach) {
  Board board = Board::open(kFar, kFar);
  EXPECT_EQ(
      count_of(board,
               {.moves = "1,1 1,-1 -1,1 -1,-1", .end = {Cell{0, 1}}, .shortest = true, .method = "shortest"}),
      "0");
  board.closed = {{9, 9}};
  EXPECT_EQ(count_of(board, {.moves = "four", .end = {Cell{9, 9}}, .shortest = true, .method = "shortest"}),
            "0");
}

TEST(Shortest, TrafficHasHundredsOfDigits) {
  const Options options{.moves = "four", .shortest = true, .of = waycount::Of::traffic};
  const Answer answer = answer_of(make_question(Verb::atlas, Board::open(201, 201), options), "shortest");
  Integer half;
  mpz_bin_uiui(half.get_mpz_t(), 200, 100);
  EXPECT_EQ(answer.numbers.at(100 * 201 + 100).integer(), half * half);
}

}  // namespace
}  // namespace wc::test
