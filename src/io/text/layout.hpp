// Finds, from the first lines of a text, where its rows start and how they split.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/text/rows.hpp"

namespace wc::io {

/// A number of rows that the file states.
struct Promise {
  int64_t rows = 0;
  int64_t line = 0;
  /// A line `N K` above rows of N cells may be `W H` instead: then this is K. Else 0.
  int64_t turned_rows = 0;

  [[nodiscard]] bool is_kept_by(int64_t found) const {
    return found > 0 ? found == rows || found == turned_rows : rows == 0;
  }
};

struct Layout {
  char separator = kPacked;
  /// Titles, sizes and headers.
  int64_t lines_before = 0;
  Columns columns{};
  std::optional<Promise> promise{};
  /// For a list: each line above the rows that may name their columns, one name a value.
  std::vector<std::vector<std::string>> headers{};
};

/// Passes no bytes. It tells the context what it skips, and refuses a text that has two readings.
Layout find_layout(Input& input, const Purpose& purpose);

}  // namespace wc::io
