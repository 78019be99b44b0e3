// Random questions on every kind of board.
#pragma once

#include "model/region.hpp"
#include "model/shapes.hpp"
#include "support/questions.hpp"

namespace wc::test {

/// Up to `side` cells a side, some of them closed. Half are cut to a wedge, a tube, a slanted plane or worse.
inline Board random_solid(Random& random, int64_t side) {
  Board board = solid_board(random.between(1, side), random.between(1, side), random.between(1, side));
  while (random.one_in(2)) board.closed.push_back(random.cell_in(board.box));
  if (random.one_in(2)) {
    board.region =
        parse_region(random.pick({"r >= c >= z", "-1 <= r - c <= 1 and -1 <= c - z <= 1", "r + c - z == 0",
                                  "2 <= r + c + z <= 5", "r == 0 or c == 0 or z == 0",
                                  "z != 1 and (2*c <= r + z or r <= 1)", "2*z <= 3*r - c + 1"}),
                     3);
  }
  return board;
}

/// Up to `side` cells a side: drawn, cut to a region or to spans, or solid. It sets the moves to match.
inline Board any_kind_of_board(Random& random, int64_t side, Options& options) {
  options.moves = random_moves(random);
  Board board = random_board(random, random.between(1, side), random.between(1, side));
  switch (random.between(0, 7)) {
    case 0:
      board.region = parse_region(random.pick({"c <= r + 2 and r <= c + 1", "r + c >= 3 and r + c <= 7",
                                               "r <= 1 or c <= 1", "2*c <= r"}),
                                  2);
      return board;
    case 1: {
      std::vector<Span> spans(board.box.rows());
      for (int64_t lo = 0; Span & span : spans) {
        lo = std::max<int64_t>(0, lo + random.between(-1, 2));
        span = {lo, lo + random.between(0, 3)};
      }
      return board_of_spans(spans);
    }
    case 2:
      board = random_solid(random, side / 2 + 1);
      options.moves = random.pick({"1,0,0 -1,0,0 0,1,0 0,-1,0 0,0,1 0,0,-1", "1,0,0 0,1,0 0,0,1 -1,-1,-1",
                                   "1,0,0* 0,1,1:2 0,-1,0* -1,0,-1", "1,0,0 0,1,0 0,0,1",
                                   "1,0,1 0,1,1 -1,0,-1 1,-1,0", "0,0,0 0,0,2 1,1,-1"});
      return board;
    default: return board;
  }
}

/// Chooses the ends, the arithmetic and the task. The rules are in `options` already.
inline Question any_task(Random& random, const Board& board, Options options) {
  random_ends(random, board, options);
  options.of = random.pick({waycount::Of::arrivals, waycount::Of::departures, waycount::Of::traffic});
  Verb verb = random.pick({Verb::count, Verb::atlas, Verb::atlas});
  if (random.one_in(10)) {
    verb = Verb::series;
    options.start = {board.box.lo};
    if (!options.stop_at_end) options.end.clear();
    options.along = Cell{1, 1};
    options.terms = std::min(board.box.rows(), board.box.cols());
  } else if (options.steps && random.one_in(5)) {
    verb = Verb::series;
  }
  return make_question(verb, board, options);
}

}  // namespace wc::test
