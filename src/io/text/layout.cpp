#include "io/text/layout.hpp"

#include <algorithm>

#include "base/unicode.hpp"
#include "io/text/sample.hpp"
#include "io/text/size_line.hpp"

namespace wc::io {
namespace {

// Lists have few columns. A longer line of words is prose.
constexpr int64_t kMostNames = 64;

bool is_all_digits(std::string_view text) { return std::all_of(text.begin(), text.end(), is_digit); }

// Most boards open with two bare rows, and need no more thought. 0 for the others.
int64_t bare_width(std::string_view head, const Purpose& purpose) {
  if (purpose.kind != Purpose::board || purpose.legend->knows(' ')) return 0;
  if (purpose.format != InputFormat::unknown && purpose.format != InputFormat::text) return 0;
  const Line top = first_line(head);
  const std::string_view second = first_line(head.substr(top.bytes)).text;
  if (top.text.size() < 2 || top.text.size() != second.size()) return 0;
  if (is_digit(top.text[0]) && !(is_all_digits(top.text) && is_all_digits(second))) return 0;
  const auto is_bare = [&](std::string_view row) {
    return std::all_of(row.begin(), row.end(),
                       [&](unsigned char byte) { return byte < 128 && purpose.legend->knows(byte); });
  };
  return is_bare(top.text) && is_bare(second) ? static_cast<int64_t>(second.size()) : 0;
}

// Costs as puzzles give them, one digit a cell, look like one column of long numbers.
bool holds_packed_digits(std::span<const std::string_view> lines, const Sample& sample) {
  if (sample.purpose.kind != Purpose::costs) return false;
  size_t width = 0;
  size_t rows = 0;
  for (size_t i = lines.size(); i-- > 0;) {
    const std::string_view text = trim(lines[i]);
    if (text.empty() || is_fence(text)) continue;
    if (!is_all_digits(text)) break;
    if (rows > 0 && text.size() != width) {
      if (text != std::to_string(rows) || rows != width) return false;
      break;
    }
    width = text.size();
    ++rows;
  }
  if (width < 2) return false;
  if (sample.purpose.cols > 0) return sample.purpose.cols == width;
  if (sample.purpose.format == InputFormat::text) return true;
  if (sample.purpose.format == InputFormat::table || rows == 1) return false;
  bad_input(
      "{}: each line may be one number or a row of digits; say which with --input-format table or "
      "--input-format text",
      sample.input.name());
}

std::vector<std::vector<std::string>> headers_of(const Sample& sample, const Columns& columns) {
  std::vector<std::vector<std::string>> headers;
  for (size_t i = 0; i < sample.top; ++i) {
    const Survey& line = sample.lines[i];
    if (line.filled < columns.width || line.fields > kMostNames) continue;
    std::vector<std::string> names;
    for (Fields fields = sample.fields(line); const auto field = fields.next();) {
      const std::string_view name = trim(field->substr(field->starts_with('#') ? 1 : 0));
      if (!name.empty()) names.emplace_back(name);
    }
    if (columns.index && names.size() == columns.width + 1) names.erase(names.begin());
    if (names.size() == columns.width) headers.push_back(std::move(names));
  }
  return headers;
}

// A list may be empty but for a header or comments. Other words may be cells in a form unknown to us.
void refuse_mere_words(const Sample& sample) {
  const Survey* last = sample.header;
  if (!sample.rows.empty() || sample.has_size_line || last == nullptr) return;
  if (last->text.starts_with('#') || last->text.starts_with("//")) return;
  if (last->filled == sample.purpose.cols && last->text.find_first_of("0123456789") == std::string_view::npos)
    return;
  bad_input("{}: {} is not a row of {} numbers, and none follows; write each like '3 4'", sample.place(*last),
            in_quotes(last->text), sample.purpose.cols);
}

// What follows the rows that a size line states must have no say in how they are read.
void drop_judges_lines(std::vector<std::string_view>& lines, const Purpose& purpose) {
  std::vector<size_t> filled;
  for (size_t i = 0; i < lines.size(); ++i) {
    if (!trim(lines[i]).empty() && !is_fence(trim(lines[i]))) filled.push_back(i);
  }
  // A title and the number of tests may come first.
  constexpr size_t kLinesSearched = 4;
  for (size_t top = 0; top < std::min(kLinesSearched, filled.size()); ++top) {
    std::vector<int64_t> size = size_numbers(trim(lines[filled[top]]));
    size.resize(std::min<size_t>(size.size(), 2));
    for (const int64_t rows : size) {
      if (rows == 0 || rows >= std::ssize(filled) - static_cast<int64_t>(top) - 1) continue;
      const std::string_view first_row = lines[filled[top + 1]];
      size_t end = top + 1 + rows;
      // Like "Sample Output".
      if (!holds_only_numbers(lines[filled[end]]) && end + 1 < filled.size() &&
          is_remark(survey(lines[filled[end]], kPacked, purpose), {}, kPacked, purpose, true))
        ++end;
      if (is_judges_line(lines[filled[end]], first_row, purpose) &&
          !is_judges_line(lines[filled[top + rows]], first_row, purpose))
        return lines.resize(filled[top + 1 + rows]);
    }
  }
}

}  // namespace

Layout find_layout(Input& input, const Purpose& purpose) {
  const Head head = input.head();
  if (const int64_t width = bare_width(head.text, purpose); width > 0) return {.columns = {.width = width}};
  std::vector<std::string_view> lines;
  for (std::string_view rest = head.text; !rest.empty();) {
    const Line line = first_line(rest);
    lines.push_back(line.text);
    rest.remove_prefix(line.bytes);
  }
  if (lines.empty()) return {};
  const size_t all_lines = lines.size();
  drop_judges_lines(lines, purpose);

  Sample sample{input, purpose, head.whole || lines.size() < all_lines};
  sample.separator = holds_packed_digits(lines, sample) ? kPacked : choose_separator(lines, purpose);
  for (const std::string_view line : lines) {
    sample.lines.push_back(survey(line, sample.separator, purpose));
  }
  Layout layout{.separator = sample.separator, .promise = pass_preamble(sample)};
  layout.lines_before = static_cast<int64_t>(sample.top);
  layout.columns = find_columns(sample);
  if (purpose.kind == Purpose::list) {
    layout.headers = headers_of(sample, layout.columns);
    refuse_mere_words(sample);
  }
  return layout;
}

}  // namespace wc::io
