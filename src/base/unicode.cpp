#include "base/unicode.hpp"

#include <utf8/unchecked.h>

#include <algorithm>
#include <iterator>

namespace wc {
namespace {

constexpr size_t kLongestCharacter = 4;

bool continues_character(char byte) { return (byte & 0xc0) == 0x80; }

}  // namespace

char32_t take_wide_code_point(std::string_view& text) {
  const char* next = text.data();
  const bool is_valid = utf8::find_invalid(next, next + std::min(text.size(), kLongestCharacter)) != next;
  const char32_t point = is_valid ? utf8::unchecked::next(next) : static_cast<unsigned char>(*next++);
  text.remove_prefix(next - text.data());
  return point;
}

void append_utf8(std::string& text, char32_t point) {
  const bool is_character = point <= 0x10ffff && point >> 11 != 0x1b;
  utf8::unchecked::append(is_character ? point : kReplacementCharacter, std::back_inserter(text));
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
    while (length < std::min(kLongestCharacter, text.size()) &&
           continues_character(text[text.size() - length]))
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
