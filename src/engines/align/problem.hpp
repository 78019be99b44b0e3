// Two strings make a grid. Cell i,j stands after i letters of A and j of B; a step down and right pairs two
// letters, a step down puts a gap in B, and a step right a gap in A. An alignment is a route across it.
#pragma once

#include <string>

#include "model/options.hpp"
#include "waycount/align.hpp"

namespace wc::align {

using waycount::Alignment;
using waycount::Scoring;

/// The columns of an alignment, in the order that lists follow. With affine gaps the last one is part of the
/// state.
enum Column : uint8_t { kPair, kGapInB, kGapInA };

struct Scores {
  int64_t match = 0;
  int64_t mismatch = 0;
  int64_t open = 0;
  int64_t extend = 0;

  [[nodiscard]] int layers() const { return open == extend ? 1 : 3; }
  [[nodiscard]] int64_t of_gap(Column gap, int last) const { return gap == last ? extend : open; }
};

struct Problem {
  std::u32string a;
  std::u32string b;
  Scores scores;
  /// Then a match scores 1 and all else 0, and only alignments that match all of B count.
  bool subsequences = false;
  Arithmetic arithmetic;
  /// Whether alignments are wanted, and not their number.
  bool lists = false;
  Selection selection;

  [[nodiscard]] int64_t rows() const { return std::ssize(a); }
  [[nodiscard]] int64_t cols() const { return std::ssize(b); }
  /// No part of an alignment scores more, or less than its negative.
  [[nodiscard]] double score_bound() const;
};

/// Checks the scores and the options. The problem lists if the options make a selection.
Problem make_problem(std::u32string a, std::u32string b, const Scoring& scoring, const Options& options);

}  // namespace wc::align
