#include "io/text/rows.hpp"

#include <functional>

#include "base/unicode.hpp"

namespace wc::io {
namespace {

std::string_view closing_quote(std::string_view text) {
  if (text.starts_with('"') || text.starts_with('\'')) return text.substr(0, 1);
  return text.starts_with("“") ? "”" : text.starts_with("‘") ? "’" : "";
}

}  // namespace

size_t quotation_length(std::string_view text, bool code) {
  const std::string_view quote = closing_quote(text);
  if (quote.empty()) return 0;
  // Stopping at the next opening quote keeps a row of unclosed ones from taking quadratic time.
  for (size_t at = quote.size(); (at = text.find(quote[0], at)) != std::string_view::npos; ++at) {
    if (code && (at - text.find_last_not_of('\\', at - 1)) % 2 == 0) continue;
    if (text.substr(at).starts_with(quote)) return at + quote.size();
    if (text.substr(at).starts_with(text.substr(0, quote.size()))) break;
  }
  return 0;
}

std::string_view unquoted(std::string_view text, bool code) {
  if (text.empty() || quotation_length(text, code) != text.size()) return text;
  const size_t quote = closing_quote(text).size();
  return text.substr(quote, text.size() - 2 * quote);
}

bool is_fence(std::string_view line) { return line.starts_with("```") || line == R"(""")" || line == "'''"; }

std::optional<std::string_view> Fields::next_of_any_form() {
  if (separator_ == kPacked) {
    while (!rest_.empty()) {
      const std::string_view before = rest_;
      if (!is_invisible(take_code_point(rest_))) return before.substr(0, before.size() - rest_.size());
    }
    return std::nullopt;
  }
  if (separator_ == ' ') rest_ = trim_front(rest_);
  if (ended_ || (separator_ == ' ' && rest_.empty())) return std::nullopt;
  size_t end = 0;
  while (end < rest_.size() && rest_[end] == ' ') ++end;
  end += quotation_length(rest_.substr(end));
  if (separator_ == ' ') {
    std::string_view after = rest_.substr(end);
    while (!after.empty() && !is_space(take_code_point(after))) end = rest_.size() - after.size();
  } else {
    while (end < rest_.size() && rest_[end] != separator_) ++end;
  }
  const std::string_view field = rest_.substr(0, end);
  ended_ = end == rest_.size();
  rest_.remove_prefix(ended_ || separator_ == ' ' ? end : end + 1);
  return trim(unquoted(trim(field)));
}

void Rows::refuse_width(Row row) const {
  int64_t count = -columns_.margin - (columns_.index ? 1 : 0);
  bool spaces = row.separator == ' ';
  for (Fields fields(row.text, row.separator); const auto field = fields.next(); ++count) {
    if (count < (columns_.index ? -1 : 0) && !field->empty()) {
      bad_input("{}: {} stands in a column that is empty above; line the rows up", place(*field),
                in_quotes(*field));
    }
    spaces = spaces || *field == " ";
  }
  const bool board = purpose_.kind == Purpose::board;
  bad_input("{}: this row has {} {}{}, but {} expected; make all rows equally long{}", place({}),
            std::max<int64_t>(count, 0), board ? "cell" : "value", count == 1 ? "" : "s",
            columns_.width == 1 ? "1 is" : fmt::format("{} are", columns_.width),
            board && spaces ? ", or add --open ' ' if spaces are cells" : "");
}

bool lies_in(std::string_view part, std::string_view text) {
  const std::less<> before;
  return !before(part.data(), text.data()) && !before(text.data() + text.size(), part.data());
}

int64_t column_of(std::string_view part, std::string_view line) {
  if (!lies_in(part, line)) return 0;
  int64_t column = 1;
  for (line = line.substr(0, part.data() - line.data()); !line.empty(); ++column) take_code_point(line);
  return column;
}

}  // namespace wc::io
