// Gotoh's recurrence with a count beside each score. A state is a cell and the column that led to it, so each
// alignment is one path.
#include "arith/rings.hpp"
#include "engines/align/methods.hpp"

namespace wc::align {
namespace {

template <class Ring>
Answer fill_table(const Problem& problem, Ring ring, Context& context) {
  constexpr int64_t kImpossible = INT64_MIN;
  constexpr std::string_view kWhat = "the table of these strings";
  struct Entry {
    int64_t score = kImpossible;
    typename Ring::Value count{};
  };
  using Entries = std::array<Entry, 3>;
  const Entry none;
  const Scores& scores = problem.scores;
  // The best way to go on from a cell's entries with one column. `pair` is the score of its letters.
  const auto extend = [&](Entry& to, const Entries& from, Column column, int64_t pair) {
    for (int last = 0; last < 3; ++last) {
      if (from[last].score == kImpossible) continue;
      const int64_t score = from[last].score + (column == kPair ? pair : scores.of_gap(column, last));
      if (score > to.score) to.count = none.count;
      if (score >= to.score) ring.add(to.count, from[last].count);
      to.score = std::max(to.score, score);
    }
  };

  const double fixed = 2.0 * sizeof(Entries) * static_cast<double>(problem.cols() + 1);
  Lease lease = context.reserve(fixed, kWhat);
  std::vector<Entries> above(problem.cols() + 1);
  std::vector<Entries> row(above.size());
  Pulse pulse(context);
  for (int64_t i = 0; i <= problem.rows(); ++i) {
    above.swap(row);
    double digits = 0;
    for (int64_t j = 0; j <= problem.cols(); ++j) {
      pulse();
      for (Entry& entry : row[j]) entry.score = kImpossible;
      if (i == 0 && j == 0) row[j][kPair] = {0, ring.from(1)};
      if (i > 0 && j > 0)
        extend(row[j][kPair], above[j - 1], kPair,
               problem.a[i - 1] == problem.b[j - 1] ? scores.match : scores.mismatch);
      if (i > 0) extend(row[j][kGapInB], above[j], kGapInB, 0);
      if (j > 0) extend(row[j][kGapInA], row[j - 1], kGapInA, 0);
      for (const Entry& entry : row[j]) digits += Ring::heap_bytes(entry.count);
    }
    context.resize(lease, std::max(lease.bytes(), fixed + 2 * digits), kWhat);
    context.report(static_cast<double>(i) / static_cast<double>(problem.rows() + 1));
  }
  Entry best;
  extend(best, row.back(), kPair, 0);
  const bool absent = problem.subsequences && best.score < problem.cols();
  return {.count = Count(absent ? none.count : best.count), .score = best.score};
}

}  // namespace

Answer count_by_table(const Problem& problem, Context& context) {
  return with_ring(problem.arithmetic, [&](auto ring) { return fill_table(problem, ring, context); });
}

}  // namespace wc::align
