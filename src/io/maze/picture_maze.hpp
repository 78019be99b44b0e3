// Mazes in pictures of any scale, and in boards whose walls are whole cells.
#pragma once

#include "io/binary/colours.hpp"
#include "io/maze/maze.hpp"

namespace wc::io {

/// The walls are darker than the floor, or with `invert` lighter. A picture that is no maze is refused.
Maze read_picture_maze(const ColourPicture& picture, bool invert, const std::string& name, Context& context);

/// For a drawn board whose closed cells are the walls and posts of a maze. Its marks go to the nearest rooms.
Maze maze_of_blocks(const Board& board, const std::string& name, Context& context);

}  // namespace wc::io
