#include "support/any_board.hpp"

namespace wc::test {
namespace {

// These methods only call others, so one target and one thread are enough.
void compare_restated(const char* method, int count, const std::function<Question(Random&)>& draw) {
  Random random(1);
  int compared = 0;
  for (int trial = 0; trial < trials(count); ++trial) {
    const Question question = draw(random);
    if (!applies(method, question)) continue;
    ++compared;
    ASSERT_TRUE(same_answer(answer_of(question, "general"), answer_of(question, method)))
        << describe(question);
  }
  EXPECT_GT(compared, trials(count) / 20);
}

TEST(Direct, AgreesWithGeneral) {
  compare_restated("direct", 4000, [](Random& random) {
    Options options;
    const Board board = any_kind_of_board(random, 6, options);
    random_arithmetic(random, options);
    options.shortest = random.one_in(2);
    if (!options.shortest) (random.one_in(2) ? options.max_steps : options.steps) = random.between(0, 9);
    if (random.one_in(8)) options.via = {random.cell_in(board.box)};
    if (random.one_in(8)) options.max_turns = 2;
    if (random.one_in(8)) options.breaks = 1;
    if (random.one_in(2)) return any_task(random, board, options);
    options.start = {random.one_in(2) ? board.box.lo : random.cell_in(board.box)};
    options.end = {random.cell_in(board.box)};
    options.of = waycount::Of::traffic;
    return make_question(random.pick({Verb::count, Verb::atlas}), board, options);
  });
}

TEST(Direct, CountsShortestRoutesAcrossAVastBox) {
  const Board board = Board::open(100'000, 100'000);
  for (const int modulus : {2, 1'000'000'007}) {
    const Answer answer =
        answer_of(make_question(Verb::count, board, {.moves = "four", .shortest = true, .mod = modulus}));
    EXPECT_EQ(answer.count.to_string(), count_of(board, {.mod = modulus}));
    EXPECT_EQ(answer.length, (Length{199'998, 0}));
  }
}

TEST(Exclusion, AgreesWithGeneral) {
  compare_restated("exclusion", 800, [](Random& random) {
    Options options;
    const Board board = any_kind_of_board(random, 5, options);
    random_arithmetic(random, options);
    if (!random.one_in(4)) (random.one_in(2) ? options.max_steps : options.steps) = random.between(0, 12);
    for (int64_t left = random.between(1, 3); left > 0; --left)
      options.via.push_back(random.cell_in(board.box));
    return any_task(random, board, options);
  });
}

// On 2 x 2, 2^(t - 1) walks cross. Without 0,1 the board is a path, and 2^(t / 2 - 1) of them are left.
TEST(Exclusion, ServesHugeLengths) {
  const Integer modulus = 1'000'000'007;
  Integer all;
  Integer avoiding;
  mpz_powm_ui(all.get_mpz_t(), Integer(2).get_mpz_t(), kFar - 1, modulus.get_mpz_t());
  mpz_powm_ui(avoiding.get_mpz_t(), Integer(2).get_mpz_t(), kFar / 2 - 1, modulus.get_mpz_t());
  EXPECT_EQ(
      count_of(Board::open(2, 2), {.moves = "four", .steps = kFar, .via = {Cell{0, 1}}, .mod = modulus}),
      Integer((all + modulus - avoiding) % modulus).get_str());
}

}  // namespace
}  // namespace wc::test
