#include "model/shapes.hpp"

namespace wc {

Board solid_board(int64_t rows, int64_t cols, int64_t depth) {
  Board board;
  board.axes = 3;
  board.box = Box::of_size(rows, cols, depth);
  return board;
}

Board unbounded_board(int axes) {
  Board board;
  board.axes = axes;
  board.unbounded = true;
  const Cell corner{kFar, kFar, axes == 3 ? kFar : 0};
  board.box = {-corner, corner};
  return board;
}

Board board_of_spans(std::vector<Span> spans) {
  int64_t cols = 0;
  for (const Span span : spans) cols = std::max(cols, span.hi + 1);
  Board board = Board::open(static_cast<int64_t>(spans.size()), cols);
  board.spans = std::make_shared<const std::vector<Span>>(std::move(spans));
  return board;
}

}  // namespace wc
