// A list is two levels deep at most, so one loop over the rows reads it, with no recursion.
#include "io/text/literal.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "base/unicode.hpp"

namespace wc::io {
namespace {

bool is_closer(char byte) { return byte == ']' || byte == '}' || byte == ')'; }

// The XXXX of \uXXXX, or 0.
char32_t escaped_unit(std::string_view text) {
  unsigned unit = 0;
  if (text.size() < 6 || !text.starts_with("\\u")) return 0;
  return std::from_chars(text.data() + 2, text.data() + 6, unit, 16).ptr == text.data() + 6 ? unit : 0;
}

}  // namespace

Literal::Literal(Input& input, const Purpose& purpose, size_t start)
    : Rows(purpose), input_(input), text_(input.peek(SIZE_MAX)), rest_(text_.substr(start)) {
  if (const std::string_view before = trim(text_.substr(0, start)); !before.empty()) {
    purpose.context.inform(fmt::format("{}: skipped {} before the list", input.name(), in_quotes(before)));
  }
  const char closer = closer_of(rest_[0]);
  const std::string_view inside = skip_filler(rest_.substr(1), true);
  const size_t close = inside.find(closer);
  // Lists of characters, one after another, have no outer list.
  const bool strings =
      quotation_length(inside) > 0 &&
      (close == std::string_view::npos || !trim_front(inside.substr(close + 1)).starts_with('['));
  const bool nested = inside.empty() || closer_of(inside[0]) != 0 || is_closer(inside[0]) || strings;
  semicolons_ = !nested && inside.find(';') < close;
  if (nested || semicolons_) {
    closer_ = closer;
    rest_ = inside;
  }
  first_ = take_row();
  if (!first_) return;
  for (Fields fields(first_->text, first_->separator); !first_->text.empty() && fields.next();)
    ++columns_.width;
  const std::string_view next = skip_filler(rest_, true);
  if (closer_ == 0 && purpose.kind != Purpose::list && (next.empty() || closer_of(next[0]) == 0)) {
    refuse(text_.substr(start), "this list is flat, so its rows are unknown; nest them, like [[0,1],[0,0]]");
  }
}

std::optional<Row> Literal::next() {
  std::optional<Row> row = first_ ? std::exchange(first_, std::nullopt) : take_row();
  if (row && row->text.empty()) row->separator = kPacked;
  return row;
}

std::optional<Row> Literal::take_row() {
  if (ended_) return std::nullopt;
  rest_ = skip_filler(rest_, !semicolons_);
  // Between the rows of a list, # can only open a comment.
  while (closer_ != 0 && !semicolons_ && rest_.starts_with('#'))
    rest_ = skip_filler(rest_.substr(first_line(rest_).bytes), true);
  if (closer_ != 0 && rest_.empty())
    refuse(rest_, fmt::format("the list ends without its '{}'; it may be cut short", closer_));
  if (closer_ != 0 ? rest_[0] == closer_ : rest_.empty() || closer_of(rest_[0]) == 0) {
    rest_.remove_prefix(closer_ != 0 ? 1 : 0);
    ended_ = true;
    check_trailer();
    return std::nullopt;
  }
  row_ = rest_;
  if (semicolons_) return take_values(closer_);
  const char closer = closer_of(rest_[0]);
  if (closer != 0) rest_.remove_prefix(1);
  const Row row = closer != 0 ? take_values(closer) : take_string();
  const std::string_view after = rest_;
  rest_ = skip_filler(rest_, true);
  if (closer_ == 0) check_one_board(after.substr(0, after.size() - trim_front(after).size()));
  if (rest_.starts_with(',')) rest_.remove_prefix(1);
  return row;
}

// Bare rows with an empty line after some of them, but not after all, may be several boards.
void Literal::check_one_board(std::string_view between) {
  if (purpose_.kind != Purpose::board || purpose_.format != InputFormat::unknown || rest_.empty() ||
      closer_of(rest_[0]) == 0)
    return;
  const Line second = first_line(between.substr(first_line(between).bytes));
  const bool has_gap = second.bytes > second.text.size();
  if (std::exchange(had_gap_, has_gap).value_or(has_gap) == has_gap) return;
  refuse(rest_,
         fmt::format(
             "an empty line among these rows may part two boards; if they are one, add --input-format list{}",
             advice_for_several(purpose_)));
}

Row Literal::take_values(char closer) {
  bool commas = false;
  size_t end = 0;
  for (; end < rest_.size() && rest_[end] != closer && !(semicolons_ && rest_[end] == ';'); ++end) {
    const char byte = rest_[end];
    commas = commas || byte == ',';
    if (byte == '\\' && end + 1 < rest_.size()) ++end;
    if (byte == '"' || byte == '\'')
      end += std::max<size_t>(quotation_length(rest_.substr(end), true), 1) - 1;
    if (closer_of(byte) != 0)
      refuse(rest_.substr(end), "the lists are nested more than two deep; give a list of rows");
    if (is_closer(byte))
      refuse(rest_.substr(end), fmt::format("'{}' stands where '{}' should close the row", byte, closer));
  }
  if (end == rest_.size())
    refuse(row_, fmt::format("this row ends without its '{}'; the list may be cut short", closer));
  std::string_view text = trim(rest_.substr(0, end));
  rest_.remove_prefix(semicolons_ && rest_[end] == closer ? end : end + 1);
  if (text.size() > 1 && text.ends_with(',')) text = trim(text.substr(0, text.size() - 1));
  // A row may be one string in a list of its own.
  const bool one_string = purpose_.kind == Purpose::board && unquoted(text).size() < text.size();
  if (one_string) {
    const std::string_view inner = unescaped(unquoted(text));
    if (purpose_.legend->of_field(inner) == Symbol::unknown) return {inner, kPacked};
  }
  return {unescaped(text), commas ? ',' : ' '};
}

Row Literal::take_string() {
  const size_t length = quotation_length(rest_, true);
  if (length == 0) {
    refuse(rest_, fmt::format("{} stands where a row should; write each row as a list or a string",
                              in_quotes(first_line(rest_).text)));
  }
  std::string_view text = unescaped(unquoted(rest_.substr(0, length), true));
  rest_.remove_prefix(length);
  while (text.ends_with('\n') || text.ends_with('\r')) text.remove_suffix(1);
  const auto parts = [&](char separator) {
    return text.find(separator) != std::string_view::npos &&
           (purpose_.legend == nullptr || !purpose_.legend->knows(separator));
  };
  if (parts(',')) return {text, ','};
  if (!parts(' ')) return {text, purpose_.kind == Purpose::list ? ' ' : kPacked};
  // Within quotes, spaces are padding only if exactly one parts each two symbols.
  const bool even = text == trim(text) && text.find("  ") == std::string_view::npos;
  return {text, even || purpose_.kind != Purpose::board ? ' ' : kPacked};
}

std::string_view Literal::unescaped(std::string_view text) {
  if (text.find('\\') == std::string_view::npos) return text;
  scratch_.clear();
  while (!text.empty()) {
    size_t taken = 1;
    if (char32_t point = escaped_unit(text); point != 0) {
      const char32_t low = escaped_unit(text.substr(6));
      const bool pair = point >> 10 == 0x36 && low >> 10 == 0x37;
      append_utf8(scratch_, pair ? join_surrogates(point, low) : point);
      taken = pair ? 12 : 6;
    } else if (const size_t kind = std::string_view("nrt\\/\"'").find(text.size() > 1 ? text[1] : ' ');
               text[0] == '\\' && kind != std::string_view::npos) {
      scratch_ += "\n\r\t\\/\"'"[kind];
      taken = 2;
    } else {
      scratch_ += text[0];
    }
    text.remove_prefix(taken);
  }
  return scratch_;
}

// What follows may close a call, set other names, or tell the answer. Anything else might change the board.
void Literal::check_trailer() const {
  const size_t last_input = rest_.rfind("Input");
  for (std::string_view rest = rest_;;) {
    rest = skip_filler(rest, false);
    if (rest.empty()) return;
    if (std::string_view(",;)}").find(rest[0]) != std::string_view::npos) {
      rest.remove_prefix(1);
      continue;
    }
    const Line line = first_line(rest);
    const bool answer = same_word(rest.substr(0, 6), "output") &&
                        (last_input == std::string_view::npos || last_input < rest_.size() - rest.size());
    const bool setting = (is_letter(rest[0]) || rest[0] == '"') &&
                         line.text.find_first_of("=:") != std::string_view::npos &&
                         line.text.find_first_of("[{") == std::string_view::npos;
    if (answer || setting || is_fence(line.text) || rest.starts_with("# ")) {
      purpose_.context.inform(
          fmt::format("{}: skipped {} after the list", input_.name(), in_quotes(line.text)));
      rest.remove_prefix(answer ? rest.size() : line.bytes);
    } else {
      refuse(rest, fmt::format("{} follows the end of the list; remove it{}", in_quotes(line.text),
                               line.text.find_first_of("[{") == std::string_view::npos
                                   ? ""
                                   : advice_for_several(purpose_)));
    }
  }
}

std::string Literal::place(std::string_view part) const {
  if (!lies_in(part, text_)) part = row_;
  std::string_view before = text_.substr(0, part.data() - text_.data());
  int64_t line = input_.line() + 1;
  for (Line top = first_line(before); top.bytes > top.text.size(); top = first_line(before), ++line)
    before.remove_prefix(top.bytes);
  return spell_place(input_.name(), line, column_of(part, before));
}

void Literal::refuse(std::string_view at, std::string_view cause) const {
  bad_input("{}: {}", place(at), cause);
}

}  // namespace wc::io
