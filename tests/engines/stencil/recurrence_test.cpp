#include "arith/find_recurrence.hpp"
#include "arith/rings.hpp"
#include "support/any_board.hpp"
#include "support/mixed_rules.hpp"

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
    const auto found = find_recurrence(std::span(terms).first(2 * factors.size()), ring.modulus, context);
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
  int compared = 0;
  for (int trial = 0; trial < trials(200); ++trial) {
    Options options{.mod = awkward_modulus(random)};
    const Board board = any_kind_of_board(random, 5, options);
    (random.one_in(3) ? options.max_steps : options.steps) = random.between(0, 150);
    const Question question = any_task(random, board, options);
    if (!applies("recurrence", question)) continue;
    ++compared;
    ASSERT_TRUE(engine_gives("recurrence", question, answer_of(question, "general")));
  }
  EXPECT_GT(compared, trials(200) / 4);
}

TEST(Recurrence, AgreesWithGeneralUnderAnyRules) {
  compare_with_general("recurrence", {.side = 3, .steps = 150, .modular = true}, 200, 16);
}

TEST(Recurrence, AgreesWithMatrixPowersAtHugeLengths) {
  Random random(4);
  int compared = 0;
  for (int trial = 0; trial < trials(200); ++trial) {
    Options options{.mod = awkward_modulus(random)};
    const Board board = any_kind_of_board(random, 5, options);
    (random.one_in(3) ? options.max_steps : options.steps) = kFar - random.between(0, 1000);
    const Question question = any_task(random, board, options);
    if (!applies("recurrence", question)) continue;
    ++compared;
    ASSERT_TRUE(same_answer(answer_of(question, "matrix"), answer_of(question, "recurrence")))
        << describe(question);
  }
  EXPECT_GT(compared, trials(200) / 4);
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

}  // namespace
}  // namespace wc::test
