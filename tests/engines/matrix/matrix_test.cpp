#include "support/mixed_rules.hpp"

namespace wc::test {
namespace {

TEST(Matrix, AgreesWithGeneralUnderAnyRules) {
  compare_with_general("matrix", {.side = 3, .steps = 40, .counter = false}, 250, 12);
}
TEST(Matrix, AgreesWithGeneralOnSums) {
  compare_with_general("matrix", {.side = 2, .steps = 12, .spends = true}, 150, 25);
}

TEST(Matrix, GivesExactCountsThatGrowSlowly) {
  EXPECT_EQ(count_of(Board::open(1, 2), {.moves = "four", .steps = kFar - 1}), "1");
  EXPECT_EQ(count_of(Board::open(1, 2), {.moves = "four", .max_steps = kFar}), "500000000000000000");
  EXPECT_EQ(count_of(Board::open(1, 3), {.moves = "0,1 0,0", .steps = kFar}),
            "499999999999999999500000000000000000");
  EXPECT_EQ(count_of(Board::open(9, 9), {.moves = "four", .steps = kFar - 1}), "0");
  EXPECT_EQ(count_of(board_of({"..#.", "..#."}), {.moves = "four", .steps = kFar}), "0");
}

// On 2 x 2 there are 2^(t - 1) such walks, and 10^18 log10(2) = 301029995663981195.2137388947...
TEST(Matrix, ApproximatesHugeLengthsToTwelveDigits) {
  EXPECT_EQ(count_of(Board::open(2, 2), {.moves = "four", .steps = kFar, .approx = true}),
            "8.17916367543e+301029995663981194");
}

TEST(Matrix, RefusesExactCountsThatCannotFit) {
  for (const int64_t side : {3, 30, 300, 30'000}) {
    const std::string message = error_of(
        Error::Kind::limit, [&] { count_of(Board::open(side, side), {.moves = "king", .steps = kFar}); });
    EXPECT_NE(message.find("--mod"), std::string::npos) << message;
  }
}

}  // namespace
}  // namespace wc::test
