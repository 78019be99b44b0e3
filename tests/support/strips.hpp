// Random strips, wide or tall, with a few closed cells and closed stretches.
#pragma once

#include <fmt/format.h>

#include "support/questions.hpp"

namespace wc::test {

/// It sets the ends, a modulus, and perhaps a via cell.
inline Board random_strip(Random& random, int64_t width, int64_t length, Options& options) {
  const bool is_tall = random.one_in(2);
  Board board = is_tall ? Board::open(length, width) : Board::open(width, length);
  while (random.one_in(3)) board.closed.push_back(random.cell_in(board.box));
  if (random.one_in(2)) {
    const int64_t first = random.between(0, length);
    board.where =
        fmt::format("not ({} = {} and {} <= {} <= {})", is_tall ? 'c' : 'r', random.between(0, width - 1),
                    first, is_tall ? 'r' : 'c', random.between(first, length));
  }
  if (random.one_in(8) && options.moves.find('*') == std::string::npos)
    (is_tall ? board.wraps_cols : board.wraps_rows) = true;
  random_ends(random, board, options);
  if (random.one_in(5)) options.via = {random.cell_in(board.box)};
  options.mod = random_modulus(random);
  return board;
}

}  // namespace wc::test
