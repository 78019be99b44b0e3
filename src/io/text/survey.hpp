// Looks at single lines of a text: how they split, what their fields hold, and whether they are prose.
#pragma once

#include <span>
#include <string_view>

#include "io/text/rows.hpp"

namespace wc::io {

/// The part of a line that holds its fields.
std::string_view row_text(std::string_view line, char separator, const Purpose& purpose);

/// What one line holds when split by one separator.
struct Survey {
  /// Trimmed.
  std::string_view text{};
  std::string_view line{};
  int64_t fields = 0;
  /// The fields that are not blank. They lie from `margin` up to, but not at, `extent`.
  int64_t filled = 0;
  int64_t margin = 0;
  int64_t extent = 0;
  /// The fields that are cells of a board, or for other purposes numbers.
  int64_t values = 0;
  int64_t open_cells = 0;
  /// The first filled field.
  std::string_view first{};
  bool first_is_value = false;

  [[nodiscard]] bool all_values() const { return filled > 0 && values == filled; }
  /// Symbols like . and #, as opposed to numbers.
  [[nodiscard]] bool is_drawn() const {
    return all_values() && filled == fields && text.find_first_of("01") == std::string_view::npos;
  }
  /// Values, perhaps after a label.
  [[nodiscard]] bool is_clean() const { return values > 0 && values + (first_is_value ? 0 : 1) == filled; }
};
Survey survey(std::string_view line, char separator, const Purpose& purpose);

/// The separator under which most of the first lines are rows.
char choose_separator(std::span<const std::string_view> lines, const Purpose& purpose);

/// Whether a line is a title or a comment, and cannot be a row like `typical` with a fault in it.
/// `set_apart` says that an empty line parts it from the rows.
bool is_remark(const Survey& line, const Survey& typical, char separator, const Purpose& purpose,
               bool set_apart);

/// Passes over a remark. If so much of it is cells that it may be a damaged row like `typical`, that is a
/// warning.
void note_remark(const Survey& line, std::string_view typical, const std::string& place,
                 const Purpose& purpose);

/// A line of dashes or the like, as under a title or a header.
bool is_ruler(std::string_view text, const Purpose& purpose);

/// Tells whether labels count up: 0 1 2, 1 2 3, A B C, or c1 c2 c3.
class Counting {
 public:
  void add(std::string_view label);
  [[nodiscard]] bool holds() const { return holds_ && size_ > 0; }
  [[nodiscard]] int64_t size() const { return size_; }
  /// Whether they are bare numbers, which might be values instead.
  [[nodiscard]] bool is_numeric() const { return !letters_ && prefix_.empty(); }

 private:
  std::string_view prefix_;
  bool letters_ = false;
  bool holds_ = true;
  int64_t next_ = 0;
  int64_t size_ = 0;
};

}  // namespace wc::io
