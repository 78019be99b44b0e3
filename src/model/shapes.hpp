// Boards that are described rather than drawn.
#pragma once

#include "model/board.hpp"

namespace wc {

Board solid_board(int64_t rows, int64_t cols, int64_t depth);
Board unbounded_board(int axes);
/// Row i has the columns spans[i]. The width is the largest column plus one.
Board board_of_spans(std::vector<Span> spans);

}  // namespace wc
