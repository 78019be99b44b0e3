// The head of a text, surveyed line by line, while its layout is being found.
#pragma once

#include <vector>

#include "io/text/layout.hpp"
#include "io/text/survey.hpp"

namespace wc::io {

struct Sample {
  const Input& input;
  const Purpose& purpose;
  /// Whether no lines follow these.
  bool whole = false;
  char separator = kPacked;
  std::vector<Survey> lines{};
  /// The first line after the preamble, and the rows from there on that are not blank.
  size_t top = 0;
  std::vector<const Survey*> rows{};
  /// The last line of words or labels above the rows.
  const Survey* header = nullptr;
  bool has_size_line = false;

  [[nodiscard]] bool is_board() const { return purpose.kind == Purpose::board; }
  [[nodiscard]] bool is_delimited() const { return separator != kPacked && separator != ' '; }
  [[nodiscard]] int64_t number(const Survey& line) const { return input.line() + (&line - lines.data()) + 1; }
  [[nodiscard]] std::string place(const Survey& line) const {
    return spell_place(input.name(), number(line));
  }
  [[nodiscard]] Fields fields(const Survey& line) const {
    return {row_text(line.line, separator, purpose), separator};
  }
  /// The line's filled fields, as labels.
  [[nodiscard]] Counting labels(const Survey& line) const {
    Counting counting;
    for (Fields all = fields(line); const auto field = all.next();) {
      if (!field->empty()) counting.add(*field);
    }
    return counting;
  }
};

/// Sets `top`, `rows` and `header`, and gives what a size line promises.
std::optional<Promise> pass_preamble(Sample& sample);

/// Finds the margins, the index column and the meaning of blanks.
Columns find_columns(const Sample& sample);

/// Warns of labels that could have been values.
void doubt_labels(const Sample& sample, const Survey& line, std::string_view which);

}  // namespace wc::io
