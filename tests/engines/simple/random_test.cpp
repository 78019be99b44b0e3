// Each engine against brute force on small boards, and against each other on larger ones.
#include <cmath>
#include <map>

#include "engines/simple/hashed/hashed.hpp"
#include "engines/simple/ranked/ranked.hpp"
#include "engines/simple/simple.hpp"
#include "plan/shortlist.hpp"
#include "support/brute_force.hpp"
#include "support/questions.hpp"

namespace wc::test {
namespace {

constexpr std::array<std::string_view, 3> kMethods{"ranked-frontier", "hashed-frontier", "search"};

void add_graph_rules(Random& random, const Board& board, Options& options) {
  (random.one_in(5) ? options.hamiltonian : options.simple) = true;
  random_ends(random, board, options);
  if (random.one_in(4))
    (random.one_in(2) ? options.steps : options.max_steps) = random.between(0, board.box.cells());
  while (random.one_in(5)) options.via.push_back(random.cell_in(board.box));
}

void add_other_rules(Random& random, Board& board, Options& options) {
  IntegerTable costs{board.box.rows(), board.box.cols(), {}};
  const int64_t least = random.pick({-3, 0, 1});
  for (int64_t i = 0; i < board.box.cells(); ++i) costs.values.push_back(random.between(least, 4));
  board.costs = std::make_shared<const Costs>(costs);
  if (random.one_in(4)) options.budget = random.between(0, 25);
  if (random.one_in(6)) options.total = random.between(0, 12);
  if (random.one_in(6)) options.total_mod = random.between(1, 4);
  if (random.one_in(3)) options.breaks = random.between(1, 2);
  if (random.one_in(3)) options.max_turns = random.between(0, 4);
  if (random.one_in(2))
    options.*random.pick({&Options::shortest, &Options::cheapest, &Options::richest}) = true;
}

Verb random_task(Random& random, const Board& board, Options& options) {
  const Verb verb = random.pick({Verb::count, Verb::count, Verb::atlas, Verb::series});
  if (verb == Verb::atlas) {
    options.of = random.pick({waycount::Of::arrivals, waycount::Of::departures, waycount::Of::traffic});
  } else if (verb == Verb::series && random.one_in(3)) {
    options.start = {Cell{}};
    if (!options.stop_at_end) options.end.clear();
    options.along = Cell{1, 1};
    options.terms = std::min(board.box.rows(), board.box.cols());
  } else if (verb == Verb::series) {
    options.max_steps.reset();
    options.steps = random.between(0, board.box.cells() + 1);
  }
  return verb;
}

Question small_question(Random& random, bool lists) {
  Options options{.moves = random.one_in(2) ? "four" : random_moves(random)};
  const int64_t side = options.moves == "four" ? 5 : 4;
  Board board = random_board(random, random.between(1, side), random.between(2, side - 1));
  add_graph_rules(random, board, options);
  if (random.one_in(4)) add_other_rules(random, board, options);
  if (lists) return make_question(Verb::routes, board, options);
  random_arithmetic(random, options);
  const Verb verb = random_task(random, board, options);
  return make_question(verb, board, options);
}

TEST(Simple, EveryEngineAgreesWithBruteForce) {
  Random random(1);
  std::map<std::string_view, int> runs;
  for (int trial = 0; trial < trials(700); ++trial) {
    const Question question = small_question(random, false);
    const std::optional<Answer> expected = brute_force(question, 5000);
    for (const std::string_view method : kMethods) {
      if (!expected || !applies(method, question)) continue;
      ++runs[method];
      ASSERT_TRUE(method == kMethods[0] ? engine_gives(method, question, *expected)
                                        : same_answer(*expected, answer_of(question, method)))
          << method << ": " << describe(question);
    }
  }
  for (const std::string_view method : kMethods) EXPECT_GT(runs[method], trials(700) / 10) << method;
}

// On forward moves a later via cell can be entered only after the earlier ones.
TEST(Simple, TheSearchPassesViaCellsInOrder) {
  const Options options{.moves = "0,1 0,2", .hamiltonian = true, .via = {Cell{0, 2}, Cell{0, 0}}};
  EXPECT_EQ(answer_of(make_question(Verb::count, Board::open(1, 4), options), "search").count.integer(), 1);
  Random random(7);
  for (int trial = 0; trial < trials(200); ++trial) {
    const Board board = random_board(random, random.between(1, 3), random.between(2, 4));
    Options forward{.moves = random.pick({"forward-rook", "forward-queen", "delannoy"})};
    add_graph_rules(random, board, forward);
    forward.via = {random.cell_in(board.box), random.cell_in(board.box)};
    const Question question = make_question(Verb::count, board, forward);
    if (!applies("search", question)) continue;
    ASSERT_TRUE(same_answer(*brute_force(question), answer_of(question, "search"))) << describe(question);
  }
}

TEST(Simple, RoutesComeInTheDocumentedOrder) {
  Random random(2);
  for (int trial = 0; trial < trials(200); ++trial) {
    Question question = small_question(random, true);
    const auto expected = brute_force_routes(question, 1000);
    for (const std::string_view method : kMethods) {
      question.selection = {};
      if (!expected || !applies(method, question)) continue;
      ASSERT_EQ(routes_of(question, question.selection, method), *expected)
          << method << ": " << describe(question);
      if (expected->empty()) continue;
      const int64_t nth = random.between(0, std::ssize(*expected) - 1);
      question.selection.nth = nth;
      ASSERT_EQ(routes_of(question, question.selection, method), std::vector<Route>(1, (*expected)[nth]))
          << method << ": " << describe(question);
    }
  }
}

// Sampling draws a uniform number, so it is exactly uniform if each route has exactly one.
TEST(Simple, TheHashedFrontierNumbersEachRouteOnce) {
  Random random(3);
  for (int trial = 0; trial < trials(200); ++trial) {
    const Question question = small_question(random, true);
    auto expected = brute_force_routes(question, 1000);
    if (!expected || !applies("hashed-frontier", question)) continue;
    Context context;
    const simple::Graph graph = simple::trimmed(*simple::explore(system_of(question), 100));
    const simple::NumberedRoutes numbered =
        simple::hashed_routes(graph, *simple::cheapest_order(graph), context);
    std::vector<Route> routes;
    for (int number = 0; number < numbered.total; ++number) routes.push_back(numbered.route(number));
    std::sort(routes.begin(), routes.end());
    std::sort(expected->begin(), expected->end());
    ASSERT_EQ(routes, *expected) << describe(question);
  }
}

Question medium_question(Random& random) {
  const Board board = random_board(random, random.between(5, 9), random.between(5, 8));
  Options options{.moves = "four"};
  add_graph_rules(random, board, options);
  options.steps = options.max_steps = std::nullopt;
  if (random.one_in(2)) options.mod = random_modulus(random);
  return make_question(Verb::count, board, options);
}

TEST(Simple, TheFrontiersAgreeOnLargerBoards) {
  Random random(4);
  for (int trial = 0; trial < trials(25); ++trial) {
    const Question question = medium_question(random);
    ASSERT_TRUE(engine_gives("ranked-frontier", question, answer_of(question, "hashed-frontier")));
  }
}

TEST(Simple, EverySweepGivesTheSameCountWithinItsBounds) {
  Random random(5);
  for (int trial = 0; trial < trials(12); ++trial) {
    Question question = medium_question(random);
    question.arithmetic = {};
    Context context({.threads = 1});
    const Integer total = answer_of(question, "hashed-frontier").count.integer();
    const simple::Graph graph = simple::trimmed(*simple::explore(system_of(question), 100));
    if (graph.links.empty()) continue;
    EXPECT_LE(std::log2(total.get_d()), simple::count_bits(system_of(question), context) + 1e-9)
        << describe(question);
    for (int direction = 0; direction < simple::kDirections; ++direction) {
      const Integer count = simple::ranked_count(simple::sweep_in(graph, direction), {}, context);
      ASSERT_EQ(count + simple::lone_routes(graph).size(), total) << direction << ": " << describe(question);
    }
  }
}

TEST(Simple, TheBoundOnBitsHoldsForAnyMovesAndRules) {
  Random random(6);
  for (int trial = 0; trial < trials(200); ++trial) {
    Question question = small_question(random, true);
    question.task = Task::count;
    if (!question.rules.simple) continue;
    Context context;
    const double count = answer_of(question).count.integer().get_d();
    ASSERT_LE(std::log2(count), simple::count_bits(system_of(question), context) + 1e-9)
        << describe(question);
  }
}

}  // namespace
}  // namespace wc::test
