#include "model/out_of_reach.hpp"

#include <gtest/gtest.h>

#include <random>
#include <set>

#include "model/question.hpp"
#include "support/questions.hpp"

namespace wc::test {
namespace {

bool flood_meets_end(const Question& question) {
  std::set<Cell> seen;
  for (std::vector<Cell> stack = question.start.cells; !stack.empty();) {
    const Cell cell = stack.back();
    stack.pop_back();
    if (!question.board.is_open(cell) || !seen.insert(cell).second) continue;
    for (const Move& move : question.moves) stack.push_back(cell + move.step);
  }
  return seen.contains(question.end.cells[0]);
}

// A board this small is flooded whole, so the answer is exact; the test of the moves alone must never
// contradict it.
TEST(OutOfReach, AgreesWithAFlood) {
  std::mt19937_64 random(1);
  const auto below = [&](int64_t size) { return static_cast<int64_t>(random() % size); };
  int missed = 0;
  for (int trial = 0; trial < trials(2000); ++trial) {
    Board board = Board::open(12, 12);
    for (int64_t i = below(20); i > 0; --i) board.closed.push_back({below(12), below(12)});
    Options options{.moves = "", .start = {Cell{below(12), below(12)}}, .end = {Cell{below(12), below(12)}}};
    for (int64_t i = below(4); i >= 0; --i)
      options.moves += fmt::format("{},{} ", below(7) - 3, below(7) - 3);
    const Question question = make_question(Verb::count, board, options);
    ASSERT_EQ(ends_are_out_of_reach(question), !flood_meets_end(question)) << options.moves;
    missed += moves_miss_the_ends(question) ? 1 : 0;
  }
  EXPECT_GT(2 * missed, trials(2000));
}

}  // namespace
}  // namespace wc::test
