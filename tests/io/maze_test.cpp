// Draws random mazes in random styles, and reads each one back, wall by wall.
#include <gtest/gtest.h>

#include "drawn_maze.hpp"
#include "io/board_reader.hpp"
#include "support/questions.hpp"

namespace wc::test {
namespace {

Board read_maze(std::string bytes, const io::ReadOptions& options = {}) {
  Context context({.warn = [](std::string_view warning) { ADD_FAILURE() << warning; }});
  return io::read_board({"maze", std::move(bytes)}, options, context);
}

void expect_maze(const Board& board, const DrawnMaze& maze) {
  ASSERT_EQ(board.box, Box::of_size(maze.rows, maze.cols));
  int64_t wrong = 0;
  for_each_cell(board.box, [&](Cell room) {
    wrong += board.is_open(room) ? 0 : 1;
    for (const Cell step : {Cell{0, 1}, Cell{1, 0}, Cell{0, -1}, Cell{-1, 0}}) {
      const Cell block = 2 * room + Cell{1, 1} + step;
      if (board.box.contains(room + step) &&
          board.walls.stop(room, step, room + step) != maze.is_wall(block.row, block.col))
        ++wrong;
    }
  });
  EXPECT_EQ(wrong, 0);
  const bool has_ends = maze.ends != DrawnMaze::Ends::corners;
  EXPECT_EQ(board.marks.starts, has_ends ? std::vector{maze.start} : std::vector<Cell>());
  EXPECT_EQ(board.marks.ends, has_ends ? std::vector{maze.end} : std::vector<Cell>());
}

template <class Check>
void for_random_mazes(int mazes, Check check) {
  for (int64_t seed = 0; seed < trials(mazes) && !testing::Test::HasFailure(); ++seed) {
    std::mt19937_64 random(seed);
    SCOPED_TRACE(fmt::format("seed {}", seed));
    check(random_maze(random), random);
  }
}

TEST(Maze, TextIsReadBack) {
  for_random_mazes(400, [](const DrawnMaze& maze, std::mt19937_64& random) {
    const std::string text = as_text(maze, random);
    SCOPED_TRACE("\n" + text);
    expect_maze(read_maze(text), maze);
  });
}

TEST(Maze, PicturesAreReadBack) {
  for_random_mazes(150, [](const DrawnMaze& maze, std::mt19937_64& random) {
    expect_maze(read_maze(as_picture(maze, random), {.input_format = "maze"}), maze);
  });
}

TEST(Maze, BlocksAreReadBack) {
  for_random_mazes(100, [](DrawnMaze maze, std::mt19937_64& /*random*/) {
    if (maze.ends == DrawnMaze::Ends::marks) {
      maze.blocks[2 * maze.start.row + 1][2 * maze.start.col + 1] = 'S';
      maze.blocks[2 * maze.end.row + 1][2 * maze.end.col + 1] = 'E';
    }
    std::string text;
    for (const std::string& row : maze.blocks) text += row + '\n';
    expect_maze(read_maze(text, {.input_format = "maze"}), maze);
  });
}

// A lost or an added space shifts the rest of its line. That may leave a maze, but never one with other
// rooms.
TEST(Maze, ASlippedLineNeverChangesTheRooms) {
  int64_t refused = 0;
  for_random_mazes(400, [&](const DrawnMaze& maze, std::mt19937_64& random) {
    std::string text = as_text(maze, random);
    const size_t space = text.find(' ', text.size() / 4 + random() % (text.size() / 2));
    random() % 2 == 0 ? text.erase(space, 1) : text.insert(space, 1 + random() % 2, ' ');
    try {
      Context context;
      EXPECT_EQ(io::read_board({"maze", text}, {}, context).box, Box::of_size(maze.rows, maze.cols)) << text;
    } catch (const Error& error) {
      EXPECT_EQ(error.kind(), Error::Kind::input);
      ++refused;
    }
  });
  EXPECT_GT(2 * refused, trials(400));
}

TEST(Maze, FacingGapsAreTheWayRoundAWrappedBoard) {
  const Board board = read_maze("+--+--+\n S    E\n+  +--+\n      |\n+--+--+\n");
  EXPECT_FALSE(board.walls.stop({0, 1}, {0, 1}, {0, 0}));
  EXPECT_FALSE(board.walls.stop({0, 0}, {0, -1}, {0, 1}));
  EXPECT_TRUE(board.walls.stop({1, 0}, {0, -1}, {1, 1}));
  EXPECT_TRUE(board.walls.stop({1, 0}, {1, 0}, {0, 0}));
}

TEST(Closed, CellsAndWallsShareAList) {
  for (const std::string text : {"1 1 1 2\n2 3\n3 1 2 1\n", "1,1,1,2\n2,3,,\n3,1,2,1\n",
                                 "[[1,1,1,2], [2,3], [3,1,2,1]]", "3\n1 1 1 2\n2 3\n3 1 2 1\n"}) {
    Context context;
    const io::ClosedList list = io::read_closed({"list", text}, 2, {.one_based = true}, context);
    EXPECT_EQ(list.cells, (std::vector<Cell>{{1, 2}})) << text;
    EXPECT_EQ(list.walls, (std::vector<Wall>{{{0, 0}, {0, 1}}, {{2, 0}, {1, 0}}})) << text;
  }
  Context context;
  EXPECT_EQ(io::read_closed({"list", "from_col,from_row,to_col,to_row\n5,0,5,1\n"}, 2, {}, context).walls,
            (std::vector<Wall>{{{0, 5}, {1, 5}}}));
}

}  // namespace
}  // namespace wc::test
