// The rows of a text with one row a line: drawn symbols, or a table with separators.
#pragma once

#include "io/text/layout.hpp"

namespace wc::io {

class Table : public Rows {
 public:
  Table(Input& input, const Purpose& purpose, Layout layout);

  std::optional<Row> next() override;
  [[nodiscard]] std::string place(std::string_view part) const override;

 private:
  [[nodiscard]] bool is_gap(std::string_view text) const;
  [[nodiscard]] bool is_passed_over(std::string_view text);
  [[nodiscard]] bool is_below_board(std::string_view text);
  void check_height();
  void check_gap();
  void refuse_two_boards(int64_t gap) const;
  void check_end() const;

  Input& input_;
  Layout layout_;
  std::string_view line_;
  std::string first_row_;
  int64_t rows_ = 0;
  /// The rows since the last gap, and the line of that gap.
  int64_t block_ = 0;
  int64_t last_gap_ = 0;
  /// The first of the empty lines, and of the lines of prose, that have followed the last row; or 0.
  int64_t gap_ = 0;
  int64_t footer_ = 0;
  /// Below the board: the last line of numbers that may be another board's size, and its rows so far.
  std::vector<int64_t> next_size_;
  int64_t next_rows_ = 0;
};

}  // namespace wc::io
