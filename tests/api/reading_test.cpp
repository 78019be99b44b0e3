#include <gtest/gtest.h>

#include "waycount/waycount.hpp"

namespace waycount {
namespace {

TEST(Reading, SymbolsAndNumbersAreNamedAsInTheCommand) {
  const Board board =
      Board::parse("1 0 0\n0 -1 0\n0 2 0\n", {.wall = "-1", .start_symbol = "1", .end_symbol = "2"});
  EXPECT_EQ(count(board).integer(), 1);
  EXPECT_EQ(count(board, {.moves = "four", .simple = true}).integer(), 2);
}

TEST(Reading, AMazeHasACellForEachRoom) {
  const Board board = Board::parse("#######\n#     #\n# ### #\n#     #\n#######\n", {.input_format = "maze"});
  EXPECT_EQ(std::pair(board.rows(), board.cols()), std::pair(int64_t{2}, int64_t{3}));
}

TEST(Reading, ATextMayHoldSeveralBoards) {
  const std::vector<Board> boards =
      Board::parse_each("2\n2 3\n..H\n...\n3 3\n...\n...\n...\n", {.wall = "H"});
  ASSERT_EQ(boards.size(), 2);
  EXPECT_EQ(count(boards[0]).integer(), 2);
  EXPECT_EQ(count(boards[1]).integer(), 6);
}

}  // namespace
}  // namespace waycount
