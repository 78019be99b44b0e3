// Costs, closed cells and spans are all rows of integers, from a table or a nested list.
#pragma once

#include <memory>

#include "io/text/layout.hpp"

namespace wc::io {

struct NumberRows {
  /// The input's text must have been decoded.
  NumberRows(Input& input, const Purpose& purpose);

  /// Refuses a field of the last row that is no whole number.
  [[nodiscard]] int64_t integer_in(std::string_view field, char separator) const;

  std::unique_ptr<Rows> rows;
  Layout layout;
  Purpose::Kind kind;
  bool is_literal = false;
};

/// A whole table of integers.
IntegerTable read_number_table(Input& input, const Purpose& purpose);

}  // namespace wc::io
