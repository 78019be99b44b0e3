// Random costs and random combinations of rules.
#pragma once

#include "support/questions.hpp"

namespace wc::test {

inline testing::AssertionResult mentions(const std::string& message, const char* part) {
  return testing::IsSubstring("", "the message", part, message.c_str());
}

inline Board with_costs(Board board, const std::vector<int64_t>& values) {
  board.costs = std::make_shared<const Costs>(IntegerTable{board.box.rows(), board.box.cols(), values});
  return board;
}

inline Board with_random_costs(Random& random, const Board& board, Span range) {
  std::vector<int64_t> values(board.box.cells());
  for (int64_t& value : values) value = random.between(range.lo, range.hi);
  return with_costs(board, values);
}

/// A small board under any mix of the rules but `simple`.
inline Question random_ruled_question(Random& random, Verb verb) {
  const Board board =
      with_random_costs(random, random_board(random, random.between(1, 4), random.between(1, 4)),
                        {random.pick({-2, 0, 1, 1}), 3});
  Options options{.moves = random_moves(random)};
  random_ends(random, board, options);
  if (verb != Verb::routes) random_arithmetic(random, options);
  options.of = random.pick({waycount::Of::arrivals, waycount::Of::departures, waycount::Of::traffic});
  if (random.one_in(3)) (random.one_in(3) ? options.steps : options.max_steps) = random.between(0, 4);
  if (random.one_in(2)) options.budget = random.between(-1, 11);
  if (random.one_in(5)) options.total = random.between(-1, 8);
  if (random.one_in(5)) options.total_mod = random.between(1, 3);
  if (random.one_in(3)) options.breaks = random.pick({1, 2, 99});
  if (random.one_in(3)) options.max_turns = random.pick({0, 1, 2, 3, 99});
  while (random.one_in(5)) options.via.push_back(random.cell_in(board.box));
  const int64_t best = random.between(0, 6);
  options.shortest = best == 0;
  options.cheapest = best == 1;
  options.richest = best == 2;
  if (verb == Verb::series && !options.steps) {
    options.start = {Cell{}};
    options.end.clear();
    options.along = Cell{1, random.between(0, 1)};
    options.terms = std::min(board.box.rows(), board.box.cols());
  }
  return make_question(verb, board, options);
}

/// Moves that go forward in some order of the rows or the columns.
inline std::string random_forward_moves(Random& random) {
  return random.pick({"right-down", "right-down", "delannoy", "forward-knight", "-1,0 0,-1 -1,-1",
                      "1,-1 1,0 1,1", "-1,1 0,1 1,1", "0,1:2 1,0:3", "0,2 0,1 3,-2 1,0", "1,0 0,-1", "0,1",
                      "0,1 1,0 50,50", "forward-rook", "forward-queen", "1,-1* 0,1 2,0*", "0,1*:2 1,0 1,2*"});
}

}  // namespace wc::test
