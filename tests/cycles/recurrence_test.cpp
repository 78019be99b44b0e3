#include "arith/rings.hpp"
#include "cycles/cycle_questions.hpp"
#include "arith/find_recurrence.hpp"

namespace wc::test {
namespace {

Integer awkward_modulus(Random& random) {
  if (random.one_in(2)) return random_modulus(random);
  return random.pick<uint64_t>(
      {4, 6, 9, 12, 256, 3486784401, 1'000'000'000'000'000'000, 4294967291ULL * 4294967291ULL});
}

TEST(Recurrence, FindsOneThatHoldsBeyondItsTerms) {
  Random random(1);
  Context context;
  for (int trial = 0; trial < trials(400); ++trial) {
    const ModularRing ring{arithmetic_of({.mod = awkward_modulus(random)}).modulus};
    if (ring.modulus.largest == 0) continue;
    // Many multiples of small primes make many zero divisors.
    const auto draw = [&] {
      return ring.multiply(ring.from(random.between(0, kFar)), random.pick({0, 1, 2, 30, 1024}));
    };
    std::vector<uint64_t> factors(random.between(1, 10));
    std::vector<uint64_t> terms(5 * factors.size());
    std::ranges::generate(factors, draw);
    std::generate_n(terms.begin(), factors.size(), draw);
    for (size_t n = factors.size(); n < terms.size(); ++n) {
      for (size_t i = 0; i < factors.size(); ++i) ring.add_times(terms[n], terms[n - 1 - i], factors[i]);
    }
    const auto found =
        recurrence::find_recurrence(std::span(terms).first(2 * factors.size()), ring.modulus, context);
    ASSERT_EQ(found.back(), 1);
    ASSERT_LE(found.size(), factors.size() + 1);
    for (size_t n = 0; n + found.size() <= terms.size(); ++n) {
      uint64_t sum = 0;
      for (size_t i = 0; i < found.size(); ++i) ring.add_times(sum, terms[n + i], found[i]);
      ASSERT_EQ(sum, 0) << "modulo " << ring.modulus.integer();
    }
  }
}

TEST(Recurrence, AgreesWithGeneral) {
  Random random(2);
  for (int trial = 0; trial < trials(200); ++trial) {
    Options options{.mod = awkward_modulus(random)};
    const Board board = any_kind_of_board(random, 5, options);
    (random.one_in(3) ? options.max_steps : options.steps) = random.between(0, 150);
    const Question question = any_task(random, board, options);
    if (!applies("recurrence", question)) continue;
    ASSERT_TRUE(engine_gives("recurrence", question, answer_of(question, "general")));
  }
}

TEST(Matrix, AgreesWithGeneral) {
  Random random(3);
  for (int trial = 0; trial < trials(250); ++trial) {
    Options options;
    const Board board = any_kind_of_board(random, 4, options);
    random_arithmetic(random, options);
    (random.one_in(3) ? options.max_steps : options.steps) = random.between(0, 40);
    const Question question = any_task(random, board, options);
    if (!applies("matrix", question)) continue;
    ASSERT_TRUE(engine_gives("matrix", question, answer_of(question, "general")));
  }
}

TEST(Recurrence, AgreesWithMatrixPowersAtHugeLengths) {
  Random random(4);
  for (int trial = 0; trial < trials(200); ++trial) {
    Options options{.mod = awkward_modulus(random)};
    const Board board = any_kind_of_board(random, 5, options);
    (random.one_in(3) ? options.max_steps : options.steps) = kFar - random.between(0, 1000);
    const Question question = any_task(random, board, options);
    if (!applies("recurrence", question)) continue;
    ASSERT_TRUE(same_answer(answer_of(question, "matrix"), answer_of(question, "recurrence")))
        << describe(question);
  }
}

TEST(Recurrence, IsChosenOnlyForHugeLengths) {
  const auto method_for = [](int64_t steps) {
    const Options options{.moves = "king", .steps = steps, .mod = Integer(100'000'000)};
    return answer_of(make_question(Verb::count, Board::open(8, 8), options)).method;
  };
  EXPECT_EQ(method_for(100), "stencil");
  EXPECT_EQ(method_for(kFar), "recurrence");
  EXPECT_EQ(count_of(Board::open(8, 8), {.moves = "king", .steps = kFar, .mod = Integer(100'000'000)}),
            "50029056");
}

TEST(Matrix, GivesExactCountsThatGrowSlowly) {
  EXPECT_EQ(count_of(Board::open(1, 2), {.moves = "four", .steps = kFar - 1}), "1");
  EXPECT_EQ(count_of(Board::open(1, 2), {.moves = "four", .max_steps = kFar}), "500000000000000000");
  EXPECT_EQ(count_of(Board::open(1, 3), {.moves = "0,1 0,0", .steps = kFar}),
            "499999999999999999500000000000000000");
  EXPECT_EQ(count_of(Board::open(9, 9), {.moves = "four", .steps = kFar - 1}), "0");
  EXPECT_EQ(count_of(board_of({"..#.", "..#."}), {.moves = "four", .steps = kFar}), "0");
}

// On 2 x 2 there are 2^(t - 1) such walks, and 10^18 log10(2) = 301029995663981195.2137388947...
TEST(Matrix, ApproximatesHugeLengthsToTwelveDigits) {
  EXPECT_EQ(count_of(Board::open(2, 2), {.moves = "four", .steps = kFar, .approx = true}),
            "8.17916367543e+301029995663981194");
}

TEST(Matrix, RefusesExactCountsThatCannotFit) {
  for (const int64_t side : {3, 30, 300, 30'000}) {
    const std::string message = error_of(
        Error::Kind::limit, [&] { count_of(Board::open(side, side), {.moves = "king", .steps = kFar}); });
    EXPECT_NE(message.find("--mod"), std::string::npos) << message;
  }
}

}  // namespace
}  // namespace wc::test
