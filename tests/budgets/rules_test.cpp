#include <map>

#include "budgets/random_rules.hpp"
#include "engines/general/probe.hpp"
#include "support/brute_force.hpp"

namespace wc::test {
namespace {

TEST(Rules, EveryCombinationAgreesWithBruteForce) {
  Random random(41);
  int with_routes = 0;
  for (int trial = 0; trial < trials(2500); ++trial) {
    const Question question =
        random_ruled_question(random, random.pick({Verb::count, Verb::atlas, Verb::series}));
    const auto expected = brute_force(question, 1500);
    if (!expected) continue;
    with_routes += question.task == Task::count && expected->count.to_string() != "0" ? 1 : 0;
    for (const char* method : {"general", "memo", ""}) {
      ASSERT_TRUE(same_answer(*expected, answer_of(question, method)))
          << method << " in trial " << trial << ": " << describe(question);
    }
  }
  EXPECT_GT(with_routes, trials(2500) / 20);
}

// Brute force cannot finish where walks never end. There, a finite count must already be reached by routes of
// 60 moves, an infinite one must grow after them, and a refusal must be of a cost that keeps improving.
TEST(Rules, CyclesGiveWhatLongRoutesGive) {
  Random random(42);
  int infinite = 0;
  int refused = 0;
  for (int trial = 0; trial < trials(3000); ++trial) {
    Question question = random_ruled_question(random, Verb::count);
    if (question.heading || question.rules.steps || question.window.cells() > 6) continue;
    question.arithmetic = {};
    question.rules.breaks = std::min<int64_t>(question.rules.breaks, 2);
    if (question.rules.max_turns > 3) question.rules.max_turns.reset();
    const auto within = [&](int64_t steps) {
      Question limited = question;
      limited.rules.steps = steps;
      limited.rules.at_most = true;
      return answer_of(limited, "general");
    };
    try {
      const Answer got = answer_of(question, "general");
      infinite += got.count.is_infinite() ? 1 : 0;
      ASSERT_TRUE(got.count.is_infinite() ? !same_answer(within(60), within(120))
                                          : same_answer(within(60), got))
          << "trial " << trial << ": " << describe(question);
    } catch (const Error& error) {
      ++refused;
      ASSERT_TRUE(mentions(error.what(), "each turn round a cycle"));
      if (question.rules.budget || question.rules.total) continue;
      ASSERT_NE(within(60).cost, within(120).cost) << describe(question);
    }
  }
  EXPECT_GT(infinite + refused, 0);
}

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
    if (!general::is_worth_probing(question)) continue;
    Context context({.eager = random.one_in(2)});
    const StateMachine automaton(question);
    const std::optional<Route> cycle = general::probe(automaton, context);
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

TEST(Rules, ABudgetMakesCyclesFiniteUnlessOneIsFree) {
  const Board board = with_costs(Board::open(4, 4), {1, 3, 1, 2, 1, 5, 1, 0, 4, 2, 1, 3, 0, 2, 2, 1});
  EXPECT_EQ(count_of(board, {.moves = "four", .budget = 16}), "1174");
  const Board free = with_costs(Board::open(2, 2), {0, 0, 5, 1});
  EXPECT_EQ(count_of(free, {.moves = "four", .budget = 1}), "infinite");
  EXPECT_EQ(count_of(free, {.moves = "four", .budget = 0}), "0");
}

TEST(Rules, NegativeCostsNeedOnlyThatNoCycleOnARouteFalls) {
  // The cycle on the right is behind a wall, and the other costs 1 a turn.
  const Board board = with_costs(board_of({"SE#.."}), {-2, 3, 0, -5, -5});
  EXPECT_EQ(count_of(board, {.moves = "four", .budget = 3}), "3");
  EXPECT_EQ(count_of(board, {.moves = "four", .total = 3}), "1");
  EXPECT_EQ(count_of(board, {.moves = "four", .cheapest = true}), "1");
  EXPECT_EQ(count_of(board, {.moves = "four", .budget = -99, .breaks = 2}), "infinite");
  EXPECT_TRUE(mentions(
      error_of(Error::Kind::input, [&] { count_of(board, {.moves = "four", .total = 3, .breaks = 2}); }),
      "lowers the cost"));
  EXPECT_TRUE(
      mentions(error_of(Error::Kind::input, [&] { count_of(board, {.moves = "four", .richest = true}); }),
               "no route is the richest"));
}

TEST(Rules, LimitsThatCannotBindCostNothing) {
  const Board board = with_costs(board_of({"..#", ".#.", "..."}), std::vector<int64_t>(9, 1));
  EXPECT_EQ(count_of(board, {.moves = "four", .budget = kFar, .cheapest = true}), "1");
  EXPECT_EQ(
      count_of(board, {.moves = "four", .budget = kFar, .breaks = kFar, .max_turns = kFar, .shortest = true}),
      "6");
}

TEST(Rules, RefusesWhatCannotBeAnswered) {
  const Board ones = with_costs(Board::open(2, 2), {1, 1, 1, 1});
  EXPECT_TRUE(
      mentions(error_of(Error::Kind::limit, [&] { count_of(ones, {.moves = "four", .budget = kFar}); }),
               "lower --budget"));
  const Board dear = with_costs(Board::open(1, 12), std::vector<int64_t>(12, kFar));
  EXPECT_TRUE(
      mentions(error_of(Error::Kind::input, [&] { count_of(dear, {.cheapest = true}); }), "overflows"));
  EXPECT_EQ(count_of(dear, {.budget = kFar}), "0");
  const Board cheap = with_costs(Board::open(1, 12), std::vector<int64_t>(12, -kFar));
  EXPECT_TRUE(mentions(error_of(Error::Kind::input, [&] { count_of(cheap, {.total = 0}); }), "overflows"));
  Board misshapen = Board::open(2, 3);
  misshapen.costs = ones.costs;
  EXPECT_TRUE(mentions(error_of(Error::Kind::input, [&] { count_of(misshapen, {.budget = 3}); }),
                       "one cost for each cell"));
}

Question random_forward_question(Random& random, Options options) {
  const int64_t side = random.one_in(6) ? 14 : 6;
  Board board = random_board(random, random.between(1, side), random.between(1, side));
  board = with_random_costs(random, board, {random.pick({-3, 0, 0, 1}), random.pick({1, 4, 12})});
  options.moves = random_forward_moves(random);
  random_ends(random, board, options);
  random_arithmetic(random, options);
  options.of = random.pick({waycount::Of::arrivals, waycount::Of::departures});
  if (!random.one_in(8)) return make_question(random.pick({Verb::count, Verb::atlas}), board, options);
  options.start = {Cell{}};
  options.end.clear();
  options.along = Cell{1, 1};
  options.terms = std::min(board.box.rows(), board.box.cols());
  return make_question(Verb::series, board, options);
}

TEST(BudgetRows, AgreesWithGeneral) {
  Random random(43);
  int compared = 0;
  for (int trial = 0; trial < trials(400); ++trial) {
    Options options;
    (random.one_in(3) ? options.total : options.budget) = random.between(-3, random.pick({12, 40, 200}));
    if (options.total && random.one_in(2)) options.total_mod = random.between(1, 40);
    const Question question = random_forward_question(random, options);
    if (!applies("budget", question)) continue;
    ++compared;
    ASSERT_TRUE(engine_gives("budget", question, answer_of(question, "general"))) << "trial " << trial;
  }
  EXPECT_GT(compared, trials(400) / 2);
}

TEST(BudgetRows, CountsPastEveryModulus) {
  Random random(44);
  const Board board = with_random_costs(random, Board::open(40, 40), {0, 3});
  Question question = make_question(Verb::count, board, {.budget = 118});
  const Answer exact = answer_of(question, "general");
  ASSERT_GT(exact.count.integer(), Integer(1) << 66);
  EXPECT_TRUE(engine_gives("budget", question, exact));
  for (const int bits : {31, 32, 63, 64}) {
    for (const int offset : {-1, 0}) {
      const Integer modulus = (Integer(1) << bits) + offset;
      question.arithmetic = arithmetic_of({.mod = modulus});
      EXPECT_TRUE(
          engine_gives("budget", question, {.count = Count(Integer(exact.count.integer() % modulus))}));
    }
  }
}

TEST(BestRows, AgreesWithGeneral) {
  Random random(45);
  int compared = 0;
  for (int trial = 0; trial < trials(500); ++trial) {
    const bool cheapest = random.one_in(2);
    const Question question = random_forward_question(random, {.cheapest = cheapest, .richest = !cheapest});
    if (!applies("best", question)) continue;
    ++compared;
    ASSERT_TRUE(same_answer(answer_of(question, "general"), answer_of(question, "best")))
        << describe(question);
  }
  EXPECT_GT(compared, trials(500) / 2);
}

}  // namespace
}  // namespace wc::test
