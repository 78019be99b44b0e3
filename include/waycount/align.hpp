// Counts and lists the best alignments of two strings. Both are UTF-8, and are compared by code point.
// Of the Options, only the arithmetic, the selection (`first`, `nth`, `sample`, `seed`) and those from
// `method` on apply.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "waycount/options.hpp"

namespace waycount {

/// Scores are maximised. The defaults give edit distance, negated.
struct Scoring {
  /// Default: 0.
  std::optional<std::int64_t> match{};
  /// Default: -1.
  std::optional<std::int64_t> mismatch{};
  /// For each position of a gap. Default: -1.
  std::optional<std::int64_t> gap{};
  /// For a gap's first position, and for each later one. Default: `gap`.
  std::optional<std::int64_t> gap_open{};
  std::optional<std::int64_t> gap_extend{};
  /// In place of all scores: the ways that `b` occurs in `a` as a subsequence.
  bool subsequences = false;
};

struct AlignResult {
  Count count;
  /// The best score. Subsequences have none.
  std::optional<std::int64_t> score;
  std::string method;
};

/// The two strings with `-` in their gaps. They have equally many code points.
struct Alignment {
  std::string a;
  std::string b;

  friend bool operator==(const Alignment&, const Alignment&) = default;
};

/// For lengths n <= m: O(n m) time, plus one addition for each cell on a best alignment; O(n sqrt(m) + m)
/// memory.
AlignResult align(std::string_view a, std::string_view b, const Scoring& scoring = {},
                  const Options& options = {});

/// Calls `visit` on the selected alignments, or on all in order, until it returns false. The cells on best
/// alignments must fit in memory.
void alignments(std::string_view a, std::string_view b, const Scoring& scoring, const Options& options,
                const std::function<bool(const Alignment&)>& visit);

}  // namespace waycount
