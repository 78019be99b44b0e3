#include "plan/alignment.hpp"

#include "support/questions.hpp"

namespace wc::test {
namespace {

using align::Problem;

std::u32string random_letters(Random& random, int64_t longest, int64_t alphabet) {
  std::u32string letters(random.between(0, longest), 0);
  for (char32_t& letter : letters) letter = static_cast<char32_t>(random.between(0, alphabet - 1) * 0x10000);
  return letters;
}

// Scores of either sign, some so large that they need 64-bit lanes.
Problem random_problem(Random& random, int64_t longest) {
  const int64_t scale = random.pick<int64_t>({1, 1, 1, 1'000'000, int64_t{1} << 50});
  const auto score = [&] { return scale * random.between(-3, 1); };
  align::Scoring scoring{.match = -score(), .mismatch = score(), .gap = score()};
  if (random.one_in(2)) scoring.gap_open = score();
  if (random.one_in(5)) scoring = {.subsequences = true};
  const int64_t alphabet = random.between(1, 4);
  std::u32string a = random_letters(random, longest, alphabet);
  return align::make_problem(
      a, random_letters(random, scoring.subsequences ? longest / 2 : longest, alphabet), scoring, {});
}

// Walks every alignment, in the documented order.
struct Enumeration {
  explicit Enumeration(const Problem& given) : problem(given) { extend(0, {}); }

  void extend(int64_t score, Cell last) {  // NOLINT(misc-no-recursion): one level for each column
    const Cell at = route.back();
    if (at == Cell{problem.rows(), problem.cols()}) {
      if (score > best_score) best.clear();
      if (score >= best_score) best.push_back(route);
      best_score = std::max(best_score, score);
    }
    for (const Cell step : {Cell{1, 1}, Cell{1, 0}, Cell{0, 1}}) {
      if (at.row + step.row > problem.rows() || at.col + step.col > problem.cols()) continue;
      const bool pair = step == Cell{1, 1};
      const bool equal = pair && problem.a[at.row] == problem.b[at.col];
      if (problem.subsequences && step.col == 1 && !equal) continue;
      const align::Scores& scores = problem.scores;
      route.push_back(at + step);
      extend(score + (equal          ? scores.match
                      : pair         ? scores.mismatch
                      : step == last ? scores.extend
                                     : scores.open),
             step);
      route.pop_back();
    }
  }

  const Problem& problem;
  Route route{Cell{}};
  std::vector<Route> best;
  int64_t best_score = INT64_MIN;
};

std::vector<Route> alignments_of(Problem problem, const Selection& selection) {
  problem.lists = true;
  problem.selection = selection;
  Context context({.eager = true});
  const Answer answer = plan::solve(problem, context);
  std::vector<Route> routes;
  for (Route route; answer.routes->next(route, context);) routes.push_back(route);
  return routes;
}

TEST(Align, AgreesWithEnumeration) {
  Random random(61);
  for (int trial = 0; trial < trials(500); ++trial) {
    const Problem problem = random_problem(random, 5);
    const Enumeration all(problem);
    Answer expected{.count = Count(Integer(all.best.size()))};
    if (!problem.subsequences) expected.score = all.best_score;
    Context context;
    for (const char* method : {"", "trace", "table"}) {
      ASSERT_TRUE(same_answer(expected, plan::solve(problem, context, method)))
          << method << " in trial " << trial;
    }
    ASSERT_EQ(alignments_of(problem, {}), all.best) << "trial " << trial;
    if (all.best.empty()) continue;
    const int64_t rank = random.between(0, std::ssize(all.best) - 1);
    ASSERT_EQ(alignments_of(problem, {.nth = rank}), std::vector(1, all.best[rank])) << "trial " << trial;
  }
}

TEST(Align, TraceAgreesWithTheTableOnEveryTarget) {
  Random random(62);
  for (int trial = 0; trial < trials(200); ++trial) {
    Problem problem = random_problem(random, 80);
    Options options;
    random_arithmetic(random, options);
    problem.arithmetic = arithmetic_of(options);
    Context plain;
    const Answer expected = plan::solve(problem, plain, "table");
    ASSERT_TRUE(same_answer(expected, plan::solve(problem, plain))) << "trial " << trial;
    for (const Simd simd : supported_simd()) {
      Context context({.simd = simd, .eager = random.one_in(2)});
      ASSERT_TRUE(same_answer(expected, plan::solve(problem, context, "trace"))) << "trial " << trial;
    }
  }
}

}  // namespace
}  // namespace wc::test
