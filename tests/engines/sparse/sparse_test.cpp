#include "engines/sparse/exact.hpp"
#include "engines/sparse/floats.hpp"
#include "engines/sparse/modular.hpp"
#include "model/region.hpp"
#include "model/shapes.hpp"
#include "plan/shortlist.hpp"
#include "support/questions.hpp"

namespace wc::test {
namespace {

constexpr int64_t kPrime = 1'000'000'007;

Board box_with(int64_t rows, int64_t cols, std::vector<Cell> closed = {}, std::string_view where = {}) {
  Board board = Board::open(rows, cols);
  board.closed = std::move(closed);
  if (!where.empty()) board.region = parse_region(where, 2);
  return board;
}

Question random_sparse_question(Random& random) {
  const bool solid = random.one_in(4);
  Board board = solid ? solid_board(random.between(1, 6), random.between(1, 6), random.between(1, 6))
                      : Board::open(random.between(1, 14), random.between(1, 14));
  Options options;
  options.moves = solid ? random.pick({"1,0,0 0,1,0 0,0,1", "0,0,1:2 1,0,0 0,1,0:3", "1,1,0 0,1,1 1,0,1",
                                       "1,1,0 0,0,1", "0,1,0"})
                        : random.pick({"right-down", "right-down", "1,0:2 0,1:5", "forward-knight",
                                       "1,1 -1,1", "1,1:3 1,-1", "0,-1 -1,0", "2,-1 0,1", "1,1"});
  for (int64_t left = random.between(0, board.box.cells() / 6); left > 0; --left)
    board.closed.push_back(random.cell_in(board.box));
  if (random.one_in(2)) {
    const char* side = random.pick({"c - r", "r - c", "2*c - 2*r", "r + c - 9", "c - 2*r"});
    board.region = parse_region(fmt::format("{} <= {}", side, random.between(0, 4)), board.axes);
  }
  random_arithmetic(random, options);
  while (random.one_in(3)) options.start.emplace_back(random.cell_in(board.box));
  if (random.one_in(6)) {
    while (options.via.empty() || random.one_in(3)) options.via.push_back(random.cell_in(board.box));
  } else if (random.one_in(6)) {
    (random.one_in(2) ? options.steps : options.max_steps) = random.between(0, 14);
  }
  options.stop_at_end = options.via.empty() && random.one_in(4);
  const bool along = options.start.empty() && random.one_in(3);
  if (along) {
    options.along = Cell{1, 1, solid ? 1 : 0};
    options.terms = std::min({board.box.rows(), board.box.cols(), solid ? board.box.depth() : kFar});
  }
  while ((!along || options.stop_at_end) && !random.one_in(4))
    options.end.emplace_back(random.cell_in(board.box));
  return make_question(along ? Verb::series : Verb::count, board, options);
}

TEST(Sparse, AgreesWithTheGeneralEngine) {
  Random random(1);
  int compared = 0;
  for (int trial = 0; trial < trials(1000); ++trial) {
    const Question question = random_sparse_question(random);
    if (!applies("sparse", question)) continue;
    ++compared;
    ASSERT_TRUE(engine_gives("sparse", question, answer_of(question, "general")));
  }
  EXPECT_GT(compared, trials(1000) / 2);
}

sparse::Course course_across(const Board& board) {
  const Question question =
      make_question(Verb::count, board, {.moves = board.axes == 3 ? "1,0,0 0,1,0 0,0,1" : "1,0 0,1"});
  return sparse::course_of(system_of(question), *sparse::Basis::of(question.moves),
                           {Cell{}, question.end.cells});
}

// Runs every recipe that is quick enough, and returns their kinds as bits.
unsigned expect_residues(const sparse::Course& course, const Integer& exact, Modulus modulus, double seconds,
                         Simd simd) {
  unsigned kinds = 0;
  for (const sparse::PrimePower& factor : sparse::factors_of(modulus)) {
    for (const sparse::Recipe& recipe : sparse::recipes_for(course.shape, factor)) {
      if (recipe.cost.seconds > seconds) continue;
      Context context({.threads = 1, .simd = simd});
      sparse::Job job(context, 1);
      EXPECT_EQ(sparse::count_by_recipe(course, factor, recipe, job)[0],
                exact % factor.ring.modulus.integer())
          << "recipe " << static_cast<int>(recipe.kind) << ", stride " << recipe.stride << ", modulo "
          << factor.prime << "^" << factor.exponent;
      kinds |= 1U << static_cast<int>(recipe.kind);
    }
  }
  return kinds;
}

TEST(Sparse, EveryRecipeGivesTheExactCount) {
  Random random(2);
  unsigned kinds = 0;
  for (int trial = 0; trial < trials(60); ++trial) {
    const int64_t side = random.pick({20, 300, 5000});
    Board board = random.one_in(4)
                      ? solid_board(random.between(1, side), random.between(1, side), random.between(2, 40))
                      : box_with(side + 1, random.between(1, side), {}, random.pick({"", "c <= r + 2"}));
    for (int64_t left = random.between(0, 8); left > 0; --left)
      board.closed.push_back(random.cell_in(board.box));
    const sparse::Course course = course_across(board);
    Context context({.threads = 3, .eager = side < 100});
    sparse::Job job(context, 1);
    const Integer exact = sparse::count_by_integers(course, job)[0];
    ASSERT_EQ(sparse::count_by_residues(course, job)[0], exact);
    const auto floats = sparse::count_by_floats(course, sparse::kFirstPrecision, job);
    ASSERT_TRUE(floats);
    EXPECT_TRUE(abs((*floats)[0] - exact) * 1e18 <= exact);
    const Integer modulus =
        random.one_in(2) ? random_modulus(random)
                         : Integer(random.pick<int64_t>({4, 8 * 9 * 25, 243 * 49, 10007, kFar, kPrime}));
    for (const Simd simd : supported_simd())
      kinds |= expect_residues(course, exact, {Integer(modulus - 1).get_ui()}, 5e-4, simd);
  }
  EXPECT_EQ(kinds, 0b11111);
}

TEST(Sparse, RecipesHoldAtTheLongestSides) {
  Random random(3);
  for (int trial = 0; trial < trials(6); ++trial) {
    Board board = box_with(random.between(kFar / 2, kFar), random.between(2, 40));
    board.closed = {{random.between(1, kFar / 2), 1}};
    const sparse::Course course = course_across(board);
    Context context;
    sparse::Job job(context, 1);
    const Integer exact = sparse::count_by_integers(course, job)[0];
    for (const uint64_t modulus :
         {uint64_t{0}, uint64_t{kFar}, uint64_t{12157665459056928801U}, uint64_t{720720}, uint64_t{10007}}) {
      EXPECT_GT(expect_residues(course, exact, Modulus::of(modulus), 0.01, default_simd()), 0);
    }
    EXPECT_TRUE(abs((*sparse::count_by_floats(course, sparse::kFirstPrecision, job))[0] - exact) * 1e18 <=
                exact);
  }
}

TEST(Sparse, LongRunsComeFromAPolynomial) {
  const sparse::PrimePower field = sparse::factors_of(Modulus::of((uint64_t{1} << 61) - 1))[0];
  Context context;
  sparse::Job job(context, 1);
  const std::vector<uint64_t> products = sparse::block_products(field, 4096, 4100, job, true);
  for (const int64_t i : {0, 1, 4095, 4096, 4099}) {
    EXPECT_EQ(products[i], sparse::run_product(field, {4096 * i + 1, 4096 * (i + 1)}, context));
  }
}

TEST(Sparse, ThinExactBinomials) {
  Integer expected;
  mpz_bin_uiui(expected.get_mpz_t(), 1'005'000, 5000);
  EXPECT_EQ(count_of(box_with(1'000'001, 5001), {}), expected.get_str());
}

// The largest prime that the tables take makes the largest terms. One table is short and one is long.
TEST(Sparse, SumsOfManyLargeTermsDoNotOverflow) {
  Random random(9);
  for (const int64_t cols : {2000, 600'000}) {
    Board board = Board::open(40, cols);
    while (board.closed.size() < 400) board.closed.push_back(random.cell_in(board.box));
    Options options{.mod = Integer(INT32_MAX), .method = "wavefront"};
    const std::string swept = count_of(board, options);
    options.method = "sparse";
    EXPECT_EQ(count_of(board, options), swept);
  }
}

TEST(Sparse, PublishedCounts) {
  // AtCoder Educational DP Contest, task Y, and AtCoder Beginner Contest 145, task D.
  EXPECT_EQ(count_of(box_with(100'000, 100'000, {{49'999, 49'999}}), {.mod = kPrime}), "123445622");
  EXPECT_EQ(count_of(box_with(1'000'000, 1'000'000), {.moves = "forward-knight", .mod = kPrime}),
            "151840682");
  // Project Euler 408.
  EXPECT_EQ(count_of(box_with(17, 17, {{9, 16}, {16, 9}}), {.mod = kPrime, .method = "sparse"}), "596994440");
}

TEST(Sparse, ApproximationSurvivesCancellation) {
  // The wall's only gap is at the far corner, so one route of about 2^600 is left.
  Board board = box_with(301, 301);
  for (int64_t row = 0; row < 300; ++row) board.closed.push_back({row, 300 - row});
  const sparse::Course course = course_across(board);
  Context context;
  sparse::Job job(context, 1);
  EXPECT_FALSE(sparse::count_by_floats(course, sparse::kFirstPrecision, job));
  Context eager({.threads = 2, .eager = true});
  EXPECT_EQ(
      plan::solve(make_question(Verb::count, board, {.approx = true}), eager, "sparse").count.to_string(),
      "1.00000000000e+00");
}

TEST(Sparse, AWalledInEndIsZeroAtAnySize) {
  const Board board = box_with(kFar, kFar, {{kFar - 1, kFar - 2}, {kFar - 2, kFar - 1}});
  EXPECT_EQ(count_of(board, {.approx = true}), "0.00000000000e+00");
  EXPECT_EQ(count_of(board, {.mod = (Integer(1) << 61) - 1}), "0");
}

TEST(Sparse, RefusesWhatCannotBeDone) {
  const auto refusal = [](const Options& options) {
    return error_of(Error::Kind::limit, [&] { count_of(box_with(kFar, kFar), options); });
  };
  EXPECT_NE(refusal({}).find("--mod or --approx"), std::string::npos);
  EXPECT_NE(refusal({.mod = (Integer(1) << 61) - 1}).find("smaller prime factors"), std::string::npos);
  EXPECT_NE(refusal({.moves = "0,1:1000 1,0:1000", .approx = true}).find("exponent"), std::string::npos);
}

}  // namespace
}  // namespace wc::test
