#include "base/unicode.hpp"

#include <algorithm>

namespace wc {
namespace {

bool continues_character(char byte) { return (byte & 0xc0) == 0x80; }

}  // namespace

char32_t take_wide_code_point(std::string_view& text) {
  const char32_t lead = static_cast<unsigned char>(text[0]);
  const size_t length = lead < 0xc2 || lead > 0xf4 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  char32_t point = lead & (0x7f >> length);
  size_t taken = 1;
  for (; taken < length && taken < text.size() && continues_character(text[taken]); ++taken) {
    point = point << 6 | (text[taken] & 0x3f);
  }
  const bool valid = length > 1 && taken == length &&
                     point >= (length == 2   ? 0x80
                               : length == 3 ? 0x800
                                             : 0x10000);
  text.remove_prefix(valid ? length : 1);
  return valid ? point : lead;
}

void append_utf8(std::string& text, char32_t point) {
  if (point > 0x10ffff || point >> 11 == 0x1b) point = kReplacementCharacter;
  if (point < 0x80) return text.push_back(static_cast<char>(point));
  int tail = point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
  text.push_back(static_cast<char>(0xff80 >> tail | point >> 6 * tail));
  while (tail-- > 0) text.push_back(static_cast<char>(0x80 | (point >> 6 * tail & 0x3f)));
}

std::string_view trim_front(std::string_view text) {
  for (std::string_view rest = text; !rest.empty(); text = rest) {
    const char32_t point = take_code_point(rest);
    if (!is_space(point) && !is_invisible(point)) break;
  }
  return text;
}

std::string_view trim(std::string_view text) {
  const auto prints = [](char byte) { return byte > ' ' && byte < 0x7f; };
  if (text.empty() || (prints(text.front()) && prints(text.back()))) return text;
  text = trim_front(text);
  while (!text.empty()) {
    size_t length = 1;
    while (length < std::min<size_t>(4, text.size()) && continues_character(text[text.size() - length]))
      ++length;
    std::string_view last = text.substr(text.size() - length);
    char32_t point = 0;
    // There are several turns only where the bytes are not UTF-8.
    for (; !last.empty(); point = take_code_point(last)) length = last.size();
    if (!is_space(point) && !is_invisible(point)) break;
    text.remove_suffix(length);
  }
  return text;
}

bool same_word(std::string_view text, std::string_view lower) {
  return std::equal(text.begin(), text.end(), lower.begin(), lower.end(),
                    [](char a, char b) { return (is_letter(a) ? a | 0x20 : a) == b; });
}

}  // namespace wc
