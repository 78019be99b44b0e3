#include "io/text/table.hpp"

#include "base/unicode.hpp"
#include "io/text/size_line.hpp"

namespace wc::io {
namespace {

// More than the padding of a table's rule.
bool has_opening(std::string_view rule) {
  return rule.find("  ") != std::string_view::npos || rule.find("| |") != std::string_view::npos;
}

}  // namespace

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
    } else if (!is_passed_over(text) && !is_below_board(text)) {
      check_gap();
      check_height();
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
    if (rows_ > 0 && purpose_.kind == Purpose::board && !is_fence(text) && has_opening(text))
      bad_input(
          "{}: this rule has an opening, as a maze's wall does; for a maze, draw its top wall with + at each "
          "corner, like +--+--+",
          input_.place());
    if (gap_ == 0 && is_fence(text)) gap_ = input_.line();
    return true;
  }
  if (layout_.separator == kPacked && text.size() == columns_.width + 2 && text.starts_with('+') &&
      is_ruler(text, purpose_)) {
    footer_ = input_.line();
    return true;
  }
  const bool has_stated_rows =
      layout_.promise && purpose_.kind == Purpose::board && layout_.promise->rows == rows_;
  if (!comment && ((gap_ == 0 && !has_stated_rows) || rows_ == 0)) return false;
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

// A judge's query, answer or closing line.
bool Table::is_below_board(std::string_view text) {
  if (!layout_.promise || rows_ == 0 || !layout_.promise->is_kept_by(rows_) ||
      !is_judges_line(text, first_row_, purpose_))
    return false;
  const Survey row = survey(line_, layout_.separator, purpose_);
  const std::vector<int64_t> size = size_numbers(row.text);
  if (!next_size_.empty() && row.all_values() && row.fields > 1 &&
      (row.fields == next_size_[0] || row.fields == next_size_[next_size_.size() > 1 ? 1 : 0])) {
    if (++next_rows_ == next_size_[0])
      bad_input("{}: another board ends here{}", input_.place(), advice_for_several(purpose_));
  } else {
    next_size_ = size.size() <= 2 || (size.size() == 3 && size[0] > 1) ? size : std::vector<int64_t>();
    next_rows_ = 0;
  }
  if (footer_ == 0) footer_ = input_.line();
  purpose_.context.inform(
      fmt::format("{}: skipped {} as numbers below the stated rows", input_.place(), in_quotes(row.text)));
  return true;
}

void Table::check_height() {
  const std::optional<Promise>& promise = layout_.promise;
  if (++rows_ <= (promise ? std::max(promise->rows, promise->turned_rows) : kLongestDrawnSide)) return;
  if (!promise) bad_input("{}: there are over {} rows", input_.place(), kLongestDrawnSide);
  bad_input("{}: this is row {}, but line {} promises {}; correct that line{}", input_.place(), rows_,
            promise->line, rows_ - 1, advice_for_several(purpose_));
}

void Table::check_gap() {
  if (footer_ != 0) {
    bad_input("{}: more rows follow the text on line {}; give one board or list to a file{}", input_.place(),
              footer_, advice_for_several(purpose_));
  }
  if (gap_ != 0 && rows_ > 0) {
    const std::string place = spell_place(input_.name(), gap_);
    if (columns_.sheet || columns_.padded) {
      bad_input(
          "{}: this empty line may be a row of blank cells or a gap; fill it to the board's width, or remove "
          "it{}",
          place, advice_for_several(purpose_));
    }
    if (block_ > 1) refuse_two_boards(gap_);
    last_gap_ = gap_;
    block_ = 0;
  }
  gap_ = 0;
  // An empty line after each row is only double spacing.
  if (++block_ > 1 && last_gap_ != 0) refuse_two_boards(last_gap_);
}

void Table::refuse_two_boards(int64_t gap) const {
  if (purpose_.kind != Purpose::board || layout_.promise || purpose_.format != InputFormat::unknown) return;
  const bool is_drawn = layout_.separator == kPacked || layout_.separator == ' ';
  bad_input("{}: this empty line may part two boards; if they are one, remove it or add --input-format {}{}",
            spell_place(input_.name(), gap), is_drawn ? "text" : "table", advice_for_several(purpose_));
}

void Table::check_end() const {
  if (!layout_.promise || rows_ == layout_.promise->rows) return;
  const std::string place = spell_place(input_.name(), layout_.promise->line);
  if (layout_.promise->is_kept_by(rows_))
    return purpose_.context.warn(place + ": the size is taken as the width, then the height");
  bad_input("{}: {} rows are promised, but the file holds {}; it may be cut short. If not, correct this line",
            place, layout_.promise->rows, rows_);
}

std::string Table::place(std::string_view part) const {
  return spell_place(input_.name(), input_.line(), column_of(part, line_));
}

}  // namespace wc::io
