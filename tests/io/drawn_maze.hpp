// Random mazes, and many ways to draw them.
#pragma once

#include <random>
#include <string>
#include <vector>

#include "model/geometry.hpp"

namespace wc::test {

struct DrawnMaze {
  enum class Ends { corners, gaps, marks };

  int64_t rows = 0;
  int64_t cols = 0;
  /// 2 * rows + 1 lines of 2 * cols + 1 blocks, with # for a wall or a post. Room r,c is block 2r+1,2c+1.
  std::vector<std::string> blocks{};
  Ends ends = Ends::corners;
  Cell start{};
  Cell end{};

  [[nodiscard]] bool is_wall(int64_t y, int64_t x) const {
    return y >= 0 && x >= 0 && y <= 2 * rows && x <= 2 * cols && blocks[y][x] == '#';
  }
};

/// A spanning tree with a few loops.
DrawnMaze random_maze(std::mt19937_64& random);

/// In ASCII, with posts, or in box-drawing characters, at a random spacing.
std::string as_text(const DrawnMaze& maze, std::mt19937_64& random);
/// An anti-aliased PPM picture, with a random pitch, thickness, margin and colours.
std::string as_picture(const DrawnMaze& maze, std::mt19937_64& random);

}  // namespace wc::test
