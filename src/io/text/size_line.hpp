// The line `H W` or `N` that judges put above a board, and the count that they put above a list.
#pragma once

#include <optional>

#include "io/text/layout.hpp"
#include "io/text/sample.hpp"

namespace wc::io {

/// The lines that follow a possible size line, as far as the head shows them.
struct Below {
  /// The first that is not blank, or null.
  const Survey* next = nullptr;
  /// Known if the head is the whole text.
  std::optional<int64_t> rows;
};

/// The numbers of "3", "3 4", "3,4" or "3 x 4", whatever follows the line. None for any other text.
std::vector<int64_t> size_numbers(std::string_view text);
/// Whether a line is nothing but integers, as a judge's query or answer is.
bool holds_only_numbers(std::string_view text);

/// Whether a line below the stated rows is a query, an answer or a closing 0 0, and no row like the first.
bool is_judges_line(std::string_view line, std::string_view first_row, const Purpose& purpose);

/// The rows that the line promises, or nothing if it is a row itself. A promised width is checked here.
std::optional<Promise> read_size_line(const Sample& sample, const Survey& line, const Below& below);

}  // namespace wc::io
