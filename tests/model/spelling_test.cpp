#include "model/heading.hpp"
#include "model/integers.hpp"
#include "support/questions.hpp"

namespace wc::test {
namespace {

std::string refusal(const std::function<void()>& action) { return error_of(Error::Kind::input, action); }

std::string spelt(std::string_view text) {
  const Moves moves = parse_moves(text);
  std::string all;
  for (const Move& move : moves) all += (all.empty() ? "" : " ") + spell(move, moves.axes);
  return all;
}

TEST(Integers, AreReadAsPeopleTypeThem) {
  for (const char* text :
       {"1000000007", "1e9+7", "10^9+7", "1_000_000_007", "1,000,000,007", "01000000007"}) {
    EXPECT_EQ(parse_integer(text, "--mod"), 1'000'000'007) << text;
  }
  EXPECT_EQ(parse_integer("2^64", "--mod"), Integer(1) << 64);
  EXPECT_EQ(parse_integer("2^61-1", "--mod"), (Integer(1) << 61) - 1);
  EXPECT_EQ(parse_int64("-010", "--total"), -10);
}

TEST(Integers, AreRefusedRatherThanGuessed) {
  for (const char* text : {"", "abc", "1.5", "1,00", "10,007E9", "1e", "2^", "1e-3", "0x10", "7 7", "2^2^99",
                           "9^999999999999"}) {
    EXPECT_TRUE(refusal([&] { parse_integer(text, "--mod"); }).starts_with("--mod")) << text;
  }
  EXPECT_NE(refusal([] { parse_int64("1e19", "--steps"); }).find("out of range"), std::string::npos);
}

TEST(Moves, KeepTheirOrderAndCountOnce) {
  EXPECT_EQ(spelt("king"), "0,1 1,0 0,-1 -1,0 1,1 1,-1 -1,-1 -1,1");
  EXPECT_EQ(spelt("1,0 right-down 1,0"), "1,0 0,1");
  EXPECT_EQ(spelt("forward-rook 1,2:3"), "0,1* 1,0* 1,2:3");
}

TEST(Moves, NameWhatIsWrong) {
  EXPECT_NE(refusal([] { parse_moves("knigt"); }).find("knight"), std::string::npos);
  for (const char* text : {"", "0,0*", "1,0:0", "1", "1,0 1,0,0", "1e10,0"}) {
    EXPECT_TRUE(refusal([&] { parse_moves(text); }).starts_with("--moves")) << text;
  }
}

// If any sequence of these short moves returns to its start, one does with at most 8 of each move.
bool can_return(const Moves& moves) {
  bool returns = false;
  for_each_cell(Box::of_size(9, 9, 9), [&](Cell times) {
    Cell sum;
    bool any = false;
    for (int i = 0; i < std::ssize(moves); ++i) {
      sum = sum + coordinate(times, i) * moves[i].step;
      any = any || coordinate(times, i) > 0;
    }
    returns = returns || (any && sum == Cell{});
  });
  return returns;
}

TEST(Heading, ExistsExactlyWhenNoMovesReturn) {
  Random random(1);
  for (int trial = 0; trial < trials(300); ++trial) {
    std::string text;
    for (int64_t left = random.between(1, 3); left > 0; --left) {
      text += spell(Cell{random.between(-2, 2), random.between(-2, 2)}, 2) + " ";
    }
    const Moves moves = parse_moves(text);
    const auto heading = heading_of(moves);
    ASSERT_NE(heading.has_value(), can_return(moves)) << text;
    for (const Move& move : moves) ASSERT_TRUE(!heading || dot(*heading, move.step) >= 1) << text;
  }
}

}  // namespace
}  // namespace wc::test
