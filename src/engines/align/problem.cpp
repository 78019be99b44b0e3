#include "engines/align/problem.hpp"

#include <cmath>

namespace wc::align {
namespace {

Scores scores_of(const Scoring& scoring) {
  if (scoring.subsequences) {
    if (scoring.match || scoring.mismatch || scoring.gap || scoring.gap_open || scoring.gap_extend) {
      bad_input("--subsequences has no scores; drop --match, --mismatch and the gap scores");
    }
    return {.match = 1};
  }
  const int64_t gap = scoring.gap.value_or(-1);
  return {scoring.match.value_or(0), scoring.mismatch.value_or(-1), scoring.gap_open.value_or(gap),
          scoring.gap_extend.value_or(gap)};
}

}  // namespace

double Problem::score_bound() const {
  double largest = 0;
  for (const int64_t score : {scores.match, scores.mismatch, scores.open, scores.extend}) {
    largest = std::max(largest, std::abs(static_cast<double>(score)));
  }
  return largest * static_cast<double>(std::max<int64_t>(rows() + cols(), 1));
}

Problem make_problem(std::u32string a, std::u32string b, const Scoring& scoring, const Options& options) {
  Problem problem{.a = std::move(a),
                  .b = std::move(b),
                  .scores = scores_of(scoring),
                  .subsequences = scoring.subsequences,
                  .arithmetic = arithmetic_of(options),
                  .lists = options.first || options.nth || options.sample,
                  .selection = selection_of(options)};
  if (problem.score_bound() >= 0x1p61) {
    bad_input("the score of an alignment of {} and {} letters could overflow 64 bits; scale the scores down",
              problem.rows(), problem.cols());
  }
  return problem;
}

}  // namespace wc::align
