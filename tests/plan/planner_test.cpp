#include "plan/engines.hpp"
#include "plan/shortlist.hpp"
#include "support/mixed_rules.hpp"
#include "support/random_rules.hpp"

namespace wc::test {
namespace {

const Integer kPrime = 1'000'000'007;

// An eighth of the cells are closed, but none near the corners, and each costs from 1 to 9.
Board town_of(int64_t side) {
  Random random(1);
  BitGrid grid(side, side);
  for_each_cell(Box::of_size(side, side), [&](Cell cell) {
    grid.set_open(cell.row, cell.col,
                  std::min(cell.row + cell.col, 2 * side - cell.row - cell.col) < 20 || !random.one_in(8));
  });
  return with_random_costs(random, Board::from_drawing(std::move(grid)), {1, 9});
}

Estimate estimate_for(int64_t side, const Options& options) {
  Context context({.threads = 1, .memory = 4e9});
  return plan::choose(make_question(Verb::count, Board::open(side, side), options), context).estimate;
}

// A slip in an estimate would lose the speed, and every other test would still pass.
TEST(Planner, PicksTheTunedKernelForEachHeadlineQuestion) {
  const Board board = town_of(1024);
  const waycount::End any = waycount::Cells::any;
  const std::vector<std::pair<std::string_view, Options>> headlines{
      {"wavefront", {.mod = kPrime}},
      {"wavefront", {.moves = "forward-knight", .mod = kPrime}},
      {"tiles", {}},
      {"wavefront", {.approx = true}},
      {"wavefront", {.breaks = 3, .mod = kPrime}},
      {"wavefront", {.breaks = 10, .cheapest = true, .mod = kPrime}},
      {"residues", {.breaks = 1, .max_turns = 6}},
      {"wavefront", {.max_turns = 120, .mod = kPrime}},
      {"cells", {.budget = 9000, .breaks = 2, .mod = kPrime}},
      {"cells", {.total_mod = 50, .breaks = 3, .mod = kPrime}},
      {"stencil", {.moves = "four", .end = {any}, .steps = 3000, .mod = kPrime}},
      {"stencil", {.moves = "four", .end = {any}, .steps = 3000, .breaks = 2, .mod = kPrime}},
      {"stencil", {.moves = "four", .budget = 9000, .mod = kPrime}},
      {"shortest", {.moves = "octile", .shortest = true}},
      {"shortest",
       {.moves = "knight", .end = {Cell{1023, 1022}}, .breaks = 2, .shortest = true, .mod = kPrime}},
      {"shortest", {.moves = "four", .cheapest = true, .mod = kPrime}}};
  for (const Simd simd : supported_simd()) {
    if (simd != Simd::avx2 && simd != Simd::avx512) continue;
    for (const auto& [method, options] : headlines) {
      Context context({.threads = 1, .memory = 4e9, .simd = simd});
      const Question question = make_question(Verb::count, board, options);
      EXPECT_EQ(plan::choose(question, context).method->kernel(), method)
          << name_of(simd) << ": " << describe(question);
    }
    Context context({.threads = 1, .memory = 4e9, .simd = simd});
    const Question atlas =
        make_question(Verb::atlas, town_of(150), {.moves = "forward-knight", .mod = kPrime});
    EXPECT_EQ(plan::choose(atlas, context).method->kernel(), "rows") << name_of(simd);
  }
}

TEST(Planner, AgreesWithGeneralWhateverItPicks) {
  Random random(2);
  for (const Mix& mix : {Mix{.side = 20, .forward = true}, Mix{.steps = 20}, Mix{.spends = true},
                         Mix{.side = 10, .best = true}}) {
    int compared = 0;
    for (int trial = 0; trial < trials(150); ++trial) {
      const Question question = random_mixed_question(random, mix);
      const std::optional<Answer> expected = general_answer(question);
      if (!expected) continue;
      ++compared;
      ASSERT_TRUE(same_answer(*expected, answer_of(question))) << describe(question);
    }
    EXPECT_GT(compared, trials(150) / 2);
  }
}

TEST(Planner, OffersNoEngineAFeatureThatItDoesNotList) {
  System system = system_of(make_question(Verb::count, Board::open(3, 3), {}));
  const auto plans = [&] {
    Context context;
    plan::Shortlist shortlist({.exhaustive = true}, 0, context);
    shortlist.ask_engines(std::make_shared<const System>(system));
    return std::move(shortlist).ranked().size();
  };
  EXPECT_GT(plans(), 0);
  system.features |= 1U << 31;
  EXPECT_EQ(plans(), 0);
}

TEST(Planner, EstimatesMemoryThatGrowsWithTheQuestion) {
  const Options options{.max_turns = 40, .mod = kPrime};
  EXPECT_GT(estimate_for(8000, options).bytes, 1.5 * estimate_for(2000, options).bytes);
  EXPECT_GT(estimate_for(2000, {.max_turns = 400, .mod = kPrime}).bytes,
            3 * estimate_for(2000, options).bytes);
}

TEST(Planner, RefusesAtOnceAndNamesTheRuleThatMultiplies) {
  const auto refusal = [](int64_t side, const Options& options) {
    return error_of(Error::Kind::limit, [&] { estimate_for(side, options); });
  };
  const std::string too_large = refusal(400'000, {.max_turns = 50'000, .mod = kPrime});
  EXPECT_TRUE(mentions(too_large, "needs at least"));
  EXPECT_TRUE(mentions(too_large, "100003 layers (--max-turns)"));
  EXPECT_TRUE(
      mentions(refusal(3000, {.moves = "king", .steps = kFar, .mod = kPrime}), "the limit is a year"));
}

TEST(Verify, NeverChecksAKernelAgainstItself) {
  const Board board = town_of(40);
  for (const Options& options :
       {Options{.moves = "four", .shortest = true, .mod = kPrime}, Options{.breaks = 1},
        Options{.moves = "four", .budget = 420}, Options{.via = {Cell{9, 9}}, .approx = true}}) {
    const Question question = make_question(Verb::count, board, options);
    std::string said;
    Context context({.threads = 1, .inform = [&](std::string_view line) { said = line; }});
    const Answer answer = plan::solve(question, context);
    plan::verify(question, answer, context);
    ASSERT_TRUE(said.starts_with(fmt::format("verified: the methods {} and ", answer.method))) << said;
    for (const std::string_view kernel : answer.kernels)
      EXPECT_FALSE(said.ends_with(fmt::format("and {} agree", kernel))) << said;
  }
}

TEST(Verify, NoticesAWrongCount) {
  const Question question = make_question(Verb::count, Board::open(5, 5), {.max_turns = 3});
  Context context;
  Answer answer = plan::solve(question, context);
  answer.count = Count(Integer(answer.count.integer() + 1));
  EXPECT_TRUE(mentions(error_of(Error::Kind::mismatch, [&] { plan::verify(question, answer, context); }),
                       "disagree"));
}

TEST(Verify, SaysWhenItHasNoSecondOpinion) {
  const Question question = make_question(Verb::count, Board::open(3, 3), {.moves = "four"});
  Context context;
  Answer answer = plan::solve(question, context);
  answer.kernels = {"general", "memo"};
  EXPECT_TRUE(mentions(error_of(Error::Kind::input, [&] { plan::verify(question, answer, context); }),
                       "no second opinion"));
}

}  // namespace
}  // namespace wc::test
