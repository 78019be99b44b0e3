// Brackets also occur in titles and in declarations like `int grid[3][4]`, so each is judged by its
// neighbours.
#include <algorithm>

#include "base/unicode.hpp"
#include "io/text/literal.hpp"

namespace wc::io {
namespace {

// The brackets of a declaration or a title. Any more, and judging them all could take long.
constexpr int kMostFalseOpeners = 64;

bool is_name_part(char byte) { return is_letter(byte) || is_digit(byte) || byte == '_' || byte == '.'; }

bool opens_list(std::string_view before, std::string_view text) {
  const bool round = text[0] == '(';
  const bool indexes = !before.empty() && (is_name_part(before.back()) || before.back() == ']');
  before = trim(before);
  const bool stands_alone = before.empty() || before.ends_with('=');
  if (round && !stands_alone) return false;
  const std::string_view inside = skip_filler(text.substr(1), true);
  if (!inside.empty() && closer_of(inside[0]) != 0) {
    // The round brackets of ([[0, 1]]) only wrap the list.
    const std::string_view deeper = skip_filler(inside.substr(1), true);
    return !round || deeper.empty() || deeper[0] != '[';
  }
  if (indexes && text[0] == '[') return false;
  if (const size_t length = quotation_length(inside); length > 0)
    return !trim_front(inside.substr(length)).starts_with(':');
  if (!stands_alone && !before.ends_with('(')) return false;
  const std::string_view first = trim_front(text.substr(1));
  if (first.empty() || !is_letter(first[0]) || first.size() < 2 || !is_letter(first[1])) return true;
  return same_word(first.substr(0, 4), "true") || same_word(first.substr(0, 5), "false");
}

// Whether a line may precede a list. The rows of a drawn board may not.
bool may_precede(std::string_view line) {
  return line.empty() || is_fence(line) || line.starts_with("/*") || line.starts_with("{") ||
         line.starts_with("(") || std::any_of(line.begin(), line.end(), [](char byte) {
           return is_letter(byte) &&
                  std::string_view("sex").find(static_cast<char>(byte | 0x20)) == std::string_view::npos;
         });
}

// A row may open with # too.
bool opens_comment(std::string_view text) {
  if (!text.starts_with("# ")) return false;
  const size_t end = text.find_first_of("]});\r\n");
  return end == std::string_view::npos || is_space(text[end]);
}

}  // namespace

std::string_view skip_filler(std::string_view text, bool hash_comments) {
  for (;;) {
    text = trim_front(text);
    if (text.starts_with("//") || (hash_comments && opens_comment(text))) {
      text.remove_prefix(first_line(text).bytes);
    } else if (text.starts_with("/*")) {
      text.remove_prefix(std::min(text.find("*/"), text.size() - 2) + 2);
    } else {
      return text.substr(text.starts_with("vec![") ? 4 : 0);
    }
  }
}

std::optional<size_t> find_literal(std::string_view head, const Purpose& purpose) {
  if (purpose.legend != nullptr && purpose.legend->knows('[') && purpose.format != InputFormat::list)
    return std::nullopt;
  int false_openers = 0;
  for (size_t start = 0; start < head.size();) {
    const Line line = first_line(head.substr(start));
    const std::string_view text = trim(line.text);
    const bool comment = text.starts_with("//") || text.starts_with('#');
    for (size_t at = 0; !comment && at < line.text.size(); ++at) {
      if (closer_of(line.text[at]) == 0) continue;
      if (opens_list(line.text.substr(0, at), head.substr(start + at))) return start + at;
      if (++false_openers == kMostFalseOpeners) return std::nullopt;
    }
    if (!text.starts_with("//") && !may_precede(text)) break;
    start += line.bytes;
  }
  // A faulty list is still best reported as one.
  const std::string_view all = trim(head);
  const bool bracketed = all.starts_with('[') && (all.ends_with(']') || first_line(all).bytes == all.size());
  return bracketed ? std::optional<size_t>(all.data() - head.data()) : std::nullopt;
}

}  // namespace wc::io
