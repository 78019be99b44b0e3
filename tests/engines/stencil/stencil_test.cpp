#include "support/any_board.hpp"
#include "support/mixed_rules.hpp"

namespace wc::test {
namespace {

using waycount::Cells;

Integer binomial(unsigned long n, unsigned long k) {
  Integer value;
  mpz_bin_uiui(value.get_mpz_t(), n, k);
  return value;
}

void compare_stencil_with_general(uint64_t seed, int count, int64_t side, int64_t most_steps) {
  Random random(seed);
  for (int trial = 0; trial < trials(count); ++trial) {
    Options options;
    const Board board = any_kind_of_board(random, side, options);
    random_arithmetic(random, options);
    (random.one_in(3) ? options.max_steps : options.steps) = random.between(0, most_steps);
    const Question question = any_task(random, board, options);
    ASSERT_TRUE(engine_gives("stencil", question, answer_of(question, "general")));
  }
}

TEST(Stencil, AgreesWithGeneralOnSmallBoards) { compare_stencil_with_general(1, 600, 7, 12); }

// Long enough for several planes of limbs, and large enough for several threads.
TEST(Stencil, AgreesWithGeneralOnLargerBoards) { compare_stencil_with_general(2, 30, 30, 60); }

TEST(Stencil, AgreesWithGeneralUnderAnyRules) {
  compare_with_general("stencil", {.side = 6, .steps = 12}, 700);
}
TEST(Stencil, AgreesWithGeneralUnderAnyRulesOnLargerBoards) {
  compare_with_general("stencil", {.side = 18, .steps = 50, .counter = false}, 40);
}
TEST(Stencil, AgreesWithGeneralWhenTheTimeIsTheCost) {
  compare_with_general("stencil", {.side = 7, .spends = true}, 700, 14);
}
TEST(Stencil, GivesResiduesWhenTheTimeIsTheCost) {
  compare_with_general("residues", {.side = 5, .spends = true}, 200, 14);
}

TEST(Stencil, AgreesWithGeneralOnUnboundedBoards) {
  Random random(3);
  for (int trial = 0; trial < trials(60); ++trial) {
    Board board = unbounded_board(2);
    if (random.one_in(2))
      board.region = parse_region(random.pick({"r >= 0 and c >= 0", "r >= 0 or c >= 0"}), 2);
    Options options{
        .moves = random.pick({"four", "king", "knight", "1,1 -1,0 0,-1", "1,1 1,-1", "-1,0:2 0,-1 3,1"})};
    options.steps = random.between(0, 14);
    if (random.one_in(2)) options.end = {random.cell_in({{-2, -2}, {2, 2}})};
    random_arithmetic(random, options);
    const Question question =
        make_question(random.pick({Verb::count, Verb::series, Verb::atlas}), board, options);
    ASSERT_TRUE(engine_gives("stencil", question, answer_of(question, "general")));
  }
}

// Walks of 2n moves that return, far from any wall, number C(2n, n)^2.
TEST(Stencil, StoresOnlyWhatMattersOfAHugeBox) {
  const Cell middle{kFar / 2, kFar / 3};
  Options options{.moves = "four", .start = {middle}, .end = {middle}, .steps = 200};
  const Question question = make_question(Verb::count, Board::open(kFar, kFar), options);
  const Integer half = binomial(200, 100);
  EXPECT_TRUE(engine_gives("stencil", question, {.count = Count(Integer(half * half))}));
}

TEST(Stencil, StoresOnlyTheOpenPartOfABand) {
  Board board = Board::open(8000, 8000);
  board.region = parse_region("c >= r and c <= r + 1", 2);
  const Options options{.moves = "four", .end = {Cells::any}, .steps = 8000, .mod = Integer(1'000'000'007)};
  Context context({.memory = 2 << 20});
  // The band is a corridor, and the walks on a half line number C(n, n / 2).
  EXPECT_EQ(plan::solve(make_question(Verb::count, board, options), context, "stencil").count.integer(),
            binomial(8000, 4000) % 1'000'000'007);
}

// The cells with r + c + z = 0 form a triangular lattice, whose round trips are OEIS A002898.
TEST(Stencil, StoresOnlyASlantedPlaneOfThreeAxes) {
  Board board = unbounded_board(3);
  board.region = parse_region("r + c + z == 0", 3);
  const Options options{.moves = "1,-1,0 -1,1,0 0,1,-1 0,-1,1 1,0,-1 -1,0,1", .end = {Cell{}}, .steps = 200};
  const Question flat =
      make_question(Verb::series, unbounded_board(2),
                    {.moves = "1,-1 -1,1 0,1 0,-1 1,0 -1,0", .end = {Cell{}}, .steps = 200});
  Context context({.threads = 1, .memory = 12 << 20});
  const Answer answer = plan::solve(make_question(Verb::series, board, options), context, "stencil");
  EXPECT_EQ(answer.numbers.at(6).integer(), 2040);
  EXPECT_TRUE(same_answer(answer_of(flat), answer));
}

// A long period shortens the layers of a box, but not its mask.
TEST(Stencil, KeepsToABandWhenMovesGoForward) {
  Board board = Board::open(5000, 5000);
  board.region = parse_region("c >= r and c <= r + 1", 2);
  Context context({.threads = 1, .memory = 2 << 20});
  const Question question = make_question(Verb::count, board, {.steps = 9998, .mod = Integer(7)});
  EXPECT_EQ(plan::solve(question, context, "stencil").count.integer(), 1);
}

// The one route that gets there is 2^-2000 of the largest count in its layer.
TEST(Stencil, KeepsSmallApproximationsBesideLargeOnes) {
  const Options options{.moves = "0,1 0,-1:3 0,0:4", .steps = 1500, .approx = true};
  const Question question = make_question(Verb::atlas, Board::open(1, 1501), options);
  Question exact = question;
  exact.arithmetic = {};
  const Answer expected = answer_of(exact, "stencil");
  EXPECT_EQ(expected.numbers.at(1500).integer(), 1);
  EXPECT_TRUE(same_answer(expected, answer_of(question, "stencil")));
}

TEST(Stencil, CarriesHugeMultiplicities) {
  const Options options{
      .moves = "0,1:1000000000000 0,-1:999999999999 0,0", .end = {Cells::any}, .max_steps = 20};
  const Question question = make_question(Verb::atlas, Board::open(1, 5), options);
  EXPECT_TRUE(engine_gives("stencil", question, answer_of(question, "general")));
}

TEST(Stencil, StopsWhenForwardMovesRunOut) {
  EXPECT_EQ(count_of(Board::open(4, 4), {.max_steps = kFar, .method = "stencil"}), "20");
  EXPECT_EQ(count_of(Board::open(4, 4), {.steps = kFar, .method = "stencil"}), "0");
}

// Each route stands on t + 1 cells, and saving every step would take 12 MB.
TEST(Stencil, FindsTrafficInAFewSnapshots) {
  const Integer modulus = 1'000'000'007;
  const Options options{.moves = "king", .steps = 3000, .of = waycount::Of::traffic, .mod = modulus};
  Context context({.threads = 1, .memory = 400 << 10});
  const Answer traffic =
      plan::solve(make_question(Verb::atlas, Board::open(30, 30), options), context, "stencil");
  Integer visits = 0;
  for (size_t i = 0; i < traffic.numbers.size(); ++i) visits += traffic.numbers.at(i).integer();
  EXPECT_EQ(visits % modulus, Integer(count_of(Board::open(30, 30), options)) * 3001 % modulus);
}

// OEIS A135404: 16^n (5/6)_n (1/2)_n / ((5/3)_n (2)_n), as Gessel conjectured.
TEST(Stencil, GivesGesselsNumbers) {
  Board board = unbounded_board(2);
  board.region = parse_region("r >= 0 and c >= 0", 2);
  const Options options{.moves = "1,0 -1,0 1,1 -1,-1", .end = {Cell{}}, .steps = 300};
  Answer expected{.numbers = Numbers::zeros({}, 301)};
  Integer term = 1;
  for (int n = 0; n <= 150; ++n) {
    expected.numbers.set(2 * static_cast<size_t>(n), term);
    term = term * 4 * (6 * n + 5) * (2 * n + 1) / ((3 * n + 5) * (n + 2));
  }
  EXPECT_TRUE(engine_gives("stencil", make_question(Verb::series, board, options), expected));
}

}  // namespace
}  // namespace wc::test
