// Mazes drawn in lines of text: +--+ and |, box-drawing characters, or a micromouse's posts.
#pragma once

#include "io/input.hpp"
#include "io/maze/line_art.hpp"
#include "io/maze/maze.hpp"

namespace wc::io {

/// The input's text must have been decoded, and `art` found in its head.
Maze read_text_maze(Input& input, const LineArt& art, const Legend& legend, const ReadOptions& options);

}  // namespace wc::io
