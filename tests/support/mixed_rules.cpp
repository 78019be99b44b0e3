#include "support/mixed_rules.hpp"

#include "plan/engines.hpp"
#include "plan/shortlist.hpp"
#include "support/any_board.hpp"
#include "support/random_rules.hpp"

namespace wc::test {
namespace {

void add_cost_rules(Random& random, const Mix& mix, Board& board, Options& options) {
  const int64_t least = mix.spends ? 1 : mix.best ? random.pick({0, 1, 1}) : random.pick({-2, 0, 1});
  board = with_random_costs(random, board, {least, random.pick({2, 3, 9, mix.best ? 700 : 3})});
  if (mix.spends || (mix.counter && random.one_in(3)))
    (random.one_in(3) ? options.total : options.budget) = random.between(0, 6 * mix.side);
  if (mix.counter && random.one_in(5)) options.total_mod = random.pick({2, 3, 4, 6, 19});
  if (mix.best ? random.one_in(2) : random.one_in(6))
    (mix.best || random.one_in(2) ? options.cheapest : options.richest) = true;
}

bool has_a_route(const Answer& answer) {
  const auto is_positive = [](const Count& count) {
    return count.is_infinite() || count.approx().mantissa != 0;
  };
  for (size_t i = 0; i < answer.numbers.size(); ++i) {
    if (is_positive(answer.numbers.at(i))) return true;
  }
  return is_positive(answer.count);
}

}  // namespace

bool is_quick(std::string_view method, const Question& question) {
  constexpr double kMostSeconds = 0.02;
  Context context({.threads = 1, .simd = Simd::portable, .eager = true});
  const std::optional<Plan> plan = plan::best_plan(question, {plan::methods_named(method)}, context);
  return plan && plan->estimate.work.seconds() < kMostSeconds;
}

Question random_mixed_question(Random& random, const Mix& mix, std::optional<Verb> verb) {
  Options options;
  Board board = any_kind_of_board(random, mix.side, options);
  if (mix.forward)
    options.moves = board.axes == 3 ? random.pick({"1,0,0 0,1,0 0,0,1", "1,0,0* 0,1,0:2 0,0,1 1,1,1"})
                                    : random_forward_moves(random);
  if (board.axes == 2) add_cost_rules(random, mix, board, options);
  if (!options.cheapest && !options.richest) options.shortest = mix.best || random.one_in(8);
  if (mix.steps > 0) (random.one_in(2) ? options.max_steps : options.steps) = random.between(0, mix.steps);
  if (random.one_in(2)) options.breaks = random.pick({1, 2, 5, 999});
  if (random.one_in(3) || mix.turns) options.max_turns = random.pick<int64_t>({1, 3, mix.side});
  while (random.one_in(5) && options.via.size() < 2) options.via.push_back(random.cell_in(board.box));
  if (verb == Verb::routes) {
    random_ends(random, board, options);
    return make_question(Verb::routes, board, options);
  }
  random_arithmetic(random, options);
  if (mix.modular) {
    options.approx = false;
    options.mod = random_modulus(random);
  }
  return any_task(random, board, options);
}

std::optional<Answer> general_answer(const Question& question) {
  try {
    return answer_of(question, "general");
  } catch (const Error& error) {
    EXPECT_TRUE(mentions(error.what(), "each turn round a cycle")) << describe(question);
    return {};
  }
}

void compare_with_general(std::string_view method, const Mix& mix, int questions, int rarest) {
  Random random(mix.side * 1000 + questions);
  int with_routes = 0;
  for (int trial = 0; trial < trials(questions); ++trial) {
    const Question question = random_mixed_question(random, mix);
    const std::optional<Answer> expected =
        is_quick(method, question) ? general_answer(question) : std::nullopt;
    if (!expected) continue;
    with_routes += has_a_route(*expected) ? 1 : 0;
    ASSERT_TRUE(engine_gives(method, question, *expected)) << "trial " << trial;
  }
  EXPECT_GE(with_routes, std::max(trials(questions) / rarest, 1)) << method;
}

}  // namespace wc::test
