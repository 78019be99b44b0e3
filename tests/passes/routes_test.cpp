#include <cmath>
#include <map>

#include "passes/random_ranks.hpp"
#include "support/brute_force.hpp"
#include "support/mixed_rules.hpp"
#include "support/random_rules.hpp"

namespace wc::test {
namespace {

Question routes_on(const Board& board, const Options& options = {}) {
  return make_question(Verb::routes, board, options);
}

TEST(Routes, ComeInTheOrderOfBruteForceUnderEveryRule) {
  Random random(51);
  int several = 0;
  for (int trial = 0; trial < trials(1200); ++trial) {
    const Question question = random_ruled_question(random, Verb::routes);
    const auto expected = brute_force_routes(question, 1000);
    if (!expected) continue;
    several += expected->size() > 1 ? 1 : 0;
    ASSERT_EQ(routes_of(question, {}, "general"), *expected) << describe(question);
    if (applies("listing", question)) {
      ASSERT_EQ(routes_of(question, {}, "listing"), *expected) << describe(question);
    }
    const auto size = std::ssize(*expected);
    ASSERT_EQ(routes_of(question, {.first = 2}, ""),
              std::vector(expected->begin(), expected->begin() + std::min<int64_t>(2, size)));
    for (int64_t rank = 0; rank < size; rank += random.between(1, 1 + size / 2)) {
      ASSERT_EQ(routes_of(question, {.nth = rank}, "general"), std::vector(1, (*expected)[rank]))
          << describe(question);
    }
    ASSERT_TRUE(mentions(error_of(Error::Kind::input, [&] { routes_of(question, {.nth = size}, ""); }),
                         size == 0 ? "no routes" : "past the last route"));
  }
  EXPECT_GT(several, trials(1200) / 20);
}

// A seed draws the same routes whichever method ranks them.
void compare_samples(const char* method, const Mix& mix) {
  Random random(52);
  int compared = 0;
  for (int trial = 0; trial < trials(700); ++trial) {
    const Question question = random_mixed_question(random, mix, Verb::routes);
    const Selection sample{.sample = 8, .seed = static_cast<uint64_t>(trial)};
    Question asked = question;
    asked.selection = sample;
    if (!is_quick(method, asked)) continue;
    asked.task = Task::count;
    const std::optional<Answer> all = general_answer(asked);
    asked.task = Task::routes;
    if (!all || all->count.is_infinite() || all->count.integer() < 2) continue;
    ++compared;
    const std::vector<Route> expected = routes_of(question, sample, "general");
    for (const bool eager : {false, true})
      ASSERT_EQ(routes_of(question, sample, method, eager), expected) << describe(question);
    ASSERT_EQ(routes_of(question, {.first = 3}, method), routes_of(question, {.first = 3}, "general"))
        << describe(question);
    const Answer drawn = answer_of(asked, method);
    ASSERT_EQ(drawn.length, all->length) << describe(question);
    ASSERT_EQ(drawn.cost, all->cost) << describe(question);
  }
  EXPECT_GT(compared, trials(700) / 30);
}

TEST(Routes, TheSweepDrawsWhatGeneralDraws) { compare_samples("checkpoints", {.side = 16, .forward = true}); }
TEST(Routes, TheStencilDrawsWhatGeneralDraws) { compare_samples("stencil", {.side = 6, .steps = 14}); }
TEST(Routes, TheSearchDrawsWhatGeneralDraws) { compare_samples("shortest", {.side = 8, .best = true}); }

TEST(Routes, TheStagesDrawWhatGeneralDraws) {
  for (const Mix& mix :
       {Mix{.side = 5, .turns = true}, Mix{.side = 4, .steps = 8}, Mix{.side = 4, .spends = true}})
    compare_samples("stages", mix);
}

// The lazy listing would try every cell above and left of the end before it found a route through the via
// cell.
TEST(Routes, ListingHandsOverToRankingAmongManyDeadEnds) {
  const Question question = routes_on(Board::open(400, 400), {.via = {Cell{399, 0}}, .first = 2});
  const Answer answer = answer_of(question, "");
  EXPECT_NE(answer.method, "listing");
  EXPECT_EQ(routes_of(question, question.selection, ""), routes_of(question, question.selection, "listing"));
  EXPECT_EQ(answer_of(routes_on(Board::open(400, 400), {.first = 2}), "").method, "listing");
}

TEST(Routes, SamplesAreUniform) {
  constexpr int64_t kDrawsPerRoute = 200;
  const Board board = with_costs(board_of({"....", ".#..", "....", "...."}), std::vector<int64_t>(16, 1));
  for (const Options& options : {Options{.moves = "delannoy"}, Options{.moves = "forward-rook", .budget = 5},
                                 Options{.moves = "0,1:2 1,0", .end = {Cell{0, 1}, Cell{2, 2}}}}) {
    const Question question = routes_on(board, options);
    const std::vector<Route> all = *brute_force_routes(question);
    std::map<Route, double> expected;
    for (const Route& route : all) expected[route] += kDrawsPerRoute;
    std::map<Route, double> drawn;
    for (const Route& route :
         routes_of(question, {.sample = kDrawsPerRoute * std::ssize(all), .seed = 7}, ""))
      ++drawn[route];
    ASSERT_EQ(drawn.size(), expected.size());
    double chi_square = 0;
    for (const auto& [route, times] : expected) chi_square += std::pow(drawn[route] - times, 2) / times;
    const auto freedom = static_cast<double>(expected.size() - 1);
    EXPECT_LT(chi_square, freedom + 4 * std::sqrt(2 * freedom)) << options.moves;
  }
}

// The C++ standard fixes word 10000 of this seed, so these draws are the same on every platform.
TEST(RandomRanks, UseTheStandardWordsLowestFirst) {
  routes::RandomRanks ranks(5489);
  for (int i = 0; i < 4999; ++i) ranks.below(Integer(1) << 128);
  EXPECT_EQ(Integer(ranks.below(Integer(1) << 128) >> 64), Integer("9981545732273789042"));
}

TEST(RandomRanks, AreUniformPastAWord) {
  routes::RandomRanks ranks(1);
  std::array<int, 3> thirds{};
  for (int i = 0; i < 3000; ++i) ++thirds.at(Integer(ranks.below(Integer(3) << 127) >> 127).get_ui());
  for (const int hits : thirds) EXPECT_NEAR(hits, 1000, 100);
  EXPECT_EQ(ranks.below(1), 0);
}

TEST(Routes, FindsARankOfAnySize) {
  Route last;
  for (int64_t i = 0; i < 99; ++i) last.push_back({std::min<int64_t>(i, 49), std::max<int64_t>(i - 49, 0)});
  for (const char* method : {"general", "checkpoints"}) {
    EXPECT_EQ(
        routes_of(routes_on(Board::open(50, 50)), {.nth = Integer("25477612258980856902730428599")}, method),
        std::vector(1, last));
  }
}

TEST(Routes, ListsAHugeBoardWithoutCountingIt) {
  const std::vector<Route> routes = routes_of(routes_on(Board::open(30'000, 30'000)), {.first = 2}, "");
  ASSERT_EQ(routes.size(), 2);
  EXPECT_EQ(routes[1][29'999], (Cell{1, 29'998}));
}

TEST(Routes, SamplesInFarLessMemoryThanTheTable) {
  Context context({.threads = 1, .memory = 3 << 20});
  const Answer answer = plan::solve(routes_on(Board::open(400, 400), {.sample = 1}), context);
  Route route;
  ASSERT_TRUE(answer.routes->next(route, context));
  EXPECT_EQ(route.size(), 799);
}

TEST(Routes, SamplingFourThousandSquareIsPlannedUnderAGigabyteOnAnyMachine) {
  Context roomy({.memory = 1e12});
  for (const char* moves : {"right-down", "delannoy", "forward-knight", "forward-rook", "forward-queen"}) {
    for (const int64_t sample : {1, 1'000'000}) {
      const Question question = routes_on(Board::open(4000, 4000), {.moves = moves, .sample = sample});
      EXPECT_LT(plan::choose(question, roomy).estimate.bytes, 1e9) << moves << " " << sample;
    }
  }
}

TEST(Routes, InfinitelyManyAreListedButNotDrawn) {
  const Question question = routes_on(Board::open(1, 2), {.moves = "four"});
  EXPECT_EQ(routes_of(question, {.first = 3}, "").back().size(), 6);
  for (const Selection& selection : {Selection{.nth = 0}, Selection{.sample = 1}}) {
    EXPECT_TRUE(mentions(error_of(Error::Kind::input, [&] { routes_of(question, selection, ""); }),
                         "infinitely many"));
  }
  const Question no_first = routes_on(Board::open(1, 2), {.moves = "0,0 0,1"});
  EXPECT_TRUE(
      mentions(error_of(Error::Kind::input, [&] { routes_of(no_first, {}, ""); }), "none comes next"));
  EXPECT_TRUE(mentions(
      error_of(Error::Kind::input, [&] { routes_of(routes_on(board_of({".#."})), {.sample = 1}, ""); }),
      "no routes"));
}

}  // namespace
}  // namespace wc::test
