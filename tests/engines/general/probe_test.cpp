#include "engines/general/probe.hpp"

#include <map>

#include "plan/shortlist.hpp"
#include "support/random_rules.hpp"

namespace wc::test {
namespace {

// An eager context hashes the states, and so leaps, as it does on a vast board.
TEST(Probe, AgreesWithTheWholeSearchAndShowsARealCycle) {
  Random random(46);
  std::map<std::string, int> verdicts;
  for (int trial = 0; trial < trials(1500); ++trial) {
    const Board board =
        with_random_costs(random, random_board(random, random.between(1, 9), random.between(1, 9)), {0, 3});
    Options options{.moves = random_moves(random)};
    random_ends(random, board, options);
    if (random.one_in(4)) options.breaks = 1;
    if (random.one_in(6)) options.total_mod = 3;
    while (random.one_in(4)) options.via.push_back(random.cell_in(board.box));
    const Question question = make_question(Verb::count, board, options);
    const System system = system_of(question);
    if (!general::is_worth_probing(system)) continue;
    Context context({.eager = random.one_in(2)});
    const StateMachine machine(system);
    const std::optional<Route> cycle = general::probe(machine, context);
    if (!cycle) continue;
    const std::string verdict = cycle->empty() ? "0" : "infinite";
    ++verdicts[verdict];
    ASSERT_EQ(answer_of(question, "memo").count.to_string(), verdict) << describe(question);
    for (size_t i = 1; i < cycle->size(); ++i) {
      ASSERT_EQ(std::ranges::count(question.moves, (*cycle)[i] - (*cycle)[i - 1], &Move::step), 1);
      ASSERT_TRUE(board.is_open((*cycle)[i]) && cycle->front() == cycle->back());
    }
  }
  EXPECT_GT(std::min(verdicts["0"], verdicts["infinite"]), trials(1500) / 30);
}

}  // namespace
}  // namespace wc::test
