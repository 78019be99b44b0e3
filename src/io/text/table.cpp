#include "io/text/table.hpp"

#include "io/text/survey.hpp"
#include "base/unicode.hpp"

namespace wc::io {

Table::Table(Input& input, const Purpose& purpose, Layout layout)
    : Rows(purpose), input_(input), layout_(std::move(layout)) {
  columns_ = layout_.columns;
  for (int64_t i = 0; i < layout_.lines_before; ++i) input_.next_line();
}

std::optional<Row> Table::next() {
  while (const auto line = input_.next_line()) {
    line_ = *line;
    const std::string_view text = row_text(line_, layout_.separator, purpose_);
    if (is_gap(text)) {
      if (gap_ == 0) gap_ = input_.line();
    } else if (!is_passed_over(text)) {
      check_gap();
      if (++rows_ > (layout_.promise ? layout_.promise->rows : kLongestDrawnSide)) {
        if (!layout_.promise) bad_input("{}: there are over {} rows", input_.place(), kLongestDrawnSide);
        bad_input(
            "{}: this is row {}, but line {} promises {}; correct that line, or give one board to a file",
            input_.place(), rows_, layout_.promise->line, layout_.promise->rows);
      }
      if (rows_ == 1) first_row_ = text;
      return Row{text, layout_.separator};
    }
  }
  check_end();
  return std::nullopt;
}

bool Table::is_gap(std::string_view text) const {
  if (columns_.padded) return text.empty();
  if (columns_.sheet) return trim(line_).empty() && line_.find(layout_.separator) == std::string_view::npos;
  if (layout_.separator == kPacked) return trim(text).empty();
  for (Fields fields(text, layout_.separator); const auto field = fields.next();) {
    if (!field->empty()) return false;
  }
  return true;
}

// Comments may stand anywhere, and other prose after the last row.
bool Table::is_passed_over(std::string_view text) {
  // This quick look spares ordinary rows a survey.
  const bool comment =
      text.starts_with("//") ||
      (text.starts_with('#') && (purpose_.kind != Purpose::board || text.substr(0, 4).find(' ') == 1));
  if (is_fence(text) || (layout_.separator == '|' && is_ruler(text, purpose_))) {
    if (gap_ == 0 && is_fence(text)) gap_ = input_.line();
    return true;
  }
  if (layout_.separator == kPacked && text.size() == columns_.width + 2 && text.starts_with('+') &&
      is_ruler(text, purpose_)) {
    footer_ = input_.line();
    return true;
  }
  if (!comment && (gap_ == 0 || rows_ == 0)) return false;
  const Survey line = survey(line_, layout_.separator, purpose_);
  const Survey typical{.fields = columns_.margin + (columns_.index ? 1 : 0) + columns_.width};
  if (!is_remark(line, typical, layout_.separator, purpose_, false)) return false;
  if (!comment && line.fields == typical.fields && line.text.find_first_of(": ") == std::string_view::npos &&
      line.filled == line.fields)
    return false;
  if (!comment && footer_ == 0) footer_ = input_.line();
  note_remark(line, first_row_, input_.place(), purpose_);
  return true;
}

void Table::check_gap() {
  if (footer_ != 0) {
    bad_input("{}: more rows follow the text on line {}; give one board or list to a file", input_.place(),
              footer_);
  }
  if (gap_ != 0 && rows_ > 0) {
    const std::string place = spell_place(input_.name(), gap_);
    if (columns_.sheet || columns_.padded) {
      bad_input(
          "{}: this empty line may be a row of blank cells or a gap; fill it to the board's width, or remove "
          "it",
          place);
    }
    const bool drawn =
        purpose_.kind == Purpose::board && (layout_.separator == kPacked || layout_.separator == ' ');
    // An empty line after each row is only double spacing.
    if (drawn && block_ > 1 && !layout_.promise && purpose_.format == InputFormat::unknown) {
      bad_input(
          "{}: this empty line may part two boards; if they are one, remove it or add --input-format text",
          place);
    }
    block_ = 0;
  }
  gap_ = 0;
  ++block_;
}

void Table::check_end() const {
  if (layout_.promise && rows_ < layout_.promise->rows) {
    bad_input(
        "{}: {} rows are promised, but the file holds {}; it may be cut short. If not, correct this line",
        spell_place(input_.name(), layout_.promise->line), layout_.promise->rows, rows_);
  }
}

std::string Table::place(std::string_view part) const {
  return spell_place(input_.name(), input_.line(), column_of(part, line_));
}

}  // namespace wc::io
