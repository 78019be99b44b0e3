// The rows of a nested list as JSON, Python, NumPy, C or MATLAB spell it.
#pragma once

#include "io/text/rows.hpp"

namespace wc::io {

/// Where the list opens, if the text is one. Prose and code like `grid = np.array(` may come first.
std::optional<size_t> find_literal(std::string_view head, const Purpose& purpose);

/// Holds the whole text in memory.
class Literal : public Rows {
 public:
  Literal(Input& input, const Purpose& purpose, size_t start);

  std::optional<Row> next() override;
  [[nodiscard]] std::string place(std::string_view part) const override;

 private:
  std::optional<Row> take_row();
  Row take_values(char closer);
  Row take_string();
  std::string_view unescaped(std::string_view text);
  void check_one_board(std::string_view between);
  void check_trailer() const;
  [[noreturn]] void refuse(std::string_view at, std::string_view cause) const;

  const Input& input_;
  std::string_view text_;
  std::string_view rest_;
  /// The outer list's, or 0 if the rows stand bare, one list after another.
  char closer_ = 0;
  /// MATLAB's form, [0 1; 1 0].
  bool semicolons_ = false;
  bool ended_ = false;
  /// Whether an empty line followed the last of the bare rows.
  std::optional<bool> had_gap_;
  std::string_view row_;
  std::string scratch_;
  /// The first row is taken early, to learn the width.
  std::optional<Row> first_;
};

// What literal.cpp and find_literal.cpp share.
/// 0 for a byte that opens no list.
inline char closer_of(char opener) {
  return opener == '[' ? ']' : opener == '{' ? '}' : opener == '(' ? ')' : 0;
}
/// Passes spaces, comments, and the `vec!` of Rust.
std::string_view skip_filler(std::string_view text, bool hash_comments);

}  // namespace wc::io
