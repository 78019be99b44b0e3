// What tables and nested lists have in common: rows of text, each of which splits into fields.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "io/input.hpp"
#include "io/legend.hpp"
#include "model/costs.hpp"

namespace wc::io {

/// As a separator: there is none, and each character is a field.
inline constexpr char kPacked = 0;

/// What a text is read for. That decides which of its lines can be rows.
struct Purpose {
  enum Kind { board, costs, list };

  Context& context;
  Kind kind = board;
  InputFormat format = InputFormat::unknown;
  /// For a board.
  const Legend* legend = nullptr;
  /// For costs: the shape of their board, if known. For a list: the numbers in a row. Else 0.
  int64_t rows = 0;
  int64_t cols = 0;
  /// For a board: whether `--each` has cut it from a longer text.
  bool is_one_of_several = false;
};

/// Ends a message about a text that may hold several boards.
inline std::string_view advice_for_several(const Purpose& purpose) {
  return purpose.kind == Purpose::board && !purpose.is_one_of_several
             ? ". If the file holds several boards, count them with --each"
             : "";
}

/// Splits a row. A separator of ' ' is any run of spaces. Fields come without their quotes and padding.
class Fields {
 public:
  Fields(std::string_view row, char separator) : rest_(row), separator_(separator) {}
  std::optional<std::string_view> next() {
    // Most fields are a bare number, word or symbol.
    size_t first = 0;
    while (first < rest_.size() && rest_[first] == ' ') ++first;
    size_t end = first;
    while (end < rest_.size() && is_bare(rest_[end])) ++end;
    if (end == first || end == rest_.size() || rest_[end] != separator_) return next_of_any_form();
    const std::string_view field(rest_.data() + first, end - first);
    rest_.remove_prefix(end + 1);
    return field;
  }

 private:
  [[nodiscard]] bool is_bare(char byte) const {
    return separator_ != kPacked && byte > '"' && byte < '|' && byte != '\'' && byte != separator_;
  }
  std::optional<std::string_view> next_of_any_form();

  std::string_view rest_;
  char separator_;
  bool ended_ = false;
};

/// The length, with both quotes, of the quotation that opens the text, or 0 if there is none.
/// In `code`, a backslash escapes a quote.
size_t quotation_length(std::string_view text, bool code = false);
/// What lies between the quotes, or the text itself if it is not one quotation.
std::string_view unquoted(std::string_view text, bool code = false);
/// The line that opens or closes a block of code in Markdown or Python.
bool is_fence(std::string_view line);

struct Row {
  std::string_view text;
  char separator = kPacked;
};

/// Where the values lie among the fields of each row.
struct Columns {
  /// Blank ones come first, then perhaps an index, then the values.
  int64_t margin = 0;
  bool index = false;
  int64_t width = 0;
  /// Whether blank fields may follow the values.
  bool trailing_blanks = false;
  /// Whether a short row is filled with blanks.
  bool padded = false;
  /// Whether a row of blank fields is a row of cells.
  bool sheet = false;
  /// A sheet in which only closed cells are marked.
  bool blanks_are_open = false;
};

class Rows {
 public:
  virtual ~Rows() = default;

  /// The row lasts until the next call.
  virtual std::optional<Row> next() = 0;
  /// The file, the line and the column of a part of the last row.
  [[nodiscard]] virtual std::string place(std::string_view part) const = 0;
  [[nodiscard]] const Columns& columns() const { return columns_; }

  /// Calls visit(column, text) for each value of the last row, and refuses a row of another width.
  template <class Visit>
  void for_each_value(Row row, Pulse& pulse, Visit visit) const {
    int64_t col = -columns_.margin - (columns_.index ? 1 : 0);
    for (Fields fields(row.text, row.separator); const auto field = fields.next(); ++col) {
      pulse();
      if (col >= 0 && col < columns_.width) {
        visit(col, *field);
      } else if (col >= 0 ? !field->empty() || !columns_.trailing_blanks
                          : !field->empty() && !(columns_.index && col == -1)) {
        refuse_width(row);
      }
    }
    if (col < columns_.width && !columns_.padded) refuse_width(row);
    for (; col < columns_.width; ++col) visit(col, row.text.substr(row.text.size()));
  }

 protected:
  explicit Rows(const Purpose& purpose) : purpose_(purpose) {}

  Purpose purpose_;
  Columns columns_;

 private:
  [[noreturn]] void refuse_width(Row row) const;
};

/// Whether `part` starts within `text`, or at its end.
bool lies_in(std::string_view part, std::string_view text);
/// The number, from 1, of the character of `line` at which `part` starts; 0 if it lies elsewhere.
int64_t column_of(std::string_view part, std::string_view line);

}  // namespace wc::io
