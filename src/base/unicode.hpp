// The little that the readers and parsers need to know of UTF-8, spaces and letter case.
#pragma once

#include <string>
#include <string_view>

namespace wc {

inline constexpr char32_t kReplacementCharacter = 0xfffd;

char32_t take_wide_code_point(std::string_view& text);
/// Removes the first character of a text that is not empty. A byte that is not UTF-8 is read as Latin-1.
inline char32_t take_code_point(std::string_view& text) {
  if (static_cast<unsigned char>(text[0]) >= 0x80) return take_wide_code_point(text);
  const char32_t point = static_cast<unsigned char>(text[0]);
  text.remove_prefix(1);
  return point;
}
inline char32_t join_surrogates(char32_t high, char32_t low) {
  return 0x10000 + ((high & 0x3ff) << 10 | (low & 0x3ff));
}
void append_utf8(std::string& text, char32_t point);

inline bool is_digit(char32_t point) { return point >= '0' && point <= '9'; }
inline bool is_letter(char32_t point) { return (point | 0x20) >= 'a' && (point | 0x20) <= 'z'; }
/// Tabs, and the fixed spaces that web pages use, are spaces too.
inline bool is_space(char32_t point) {
  if (point < 0x80) return point == ' ' || (point >= '\t' && point <= '\r');
  return point == 0xa0 || (point >= 0x2000 && point <= 0x200a) || point == 0x202f || point == 0x3000;
}
/// Marks that take no room: zero-width spaces, emoji selectors, stray byte order marks, DOS's end of file.
inline bool is_invisible(char32_t point) {
  return point == 0x1a || (point >= 0x200b && point <= 0x200f) || point == 0x2060 || point == 0xfe0e ||
         point == 0xfe0f || point == 0xfeff;
}

/// Turns full-width forms, wide spaces and the typographic minus into ASCII, and leaves the rest.
inline char32_t to_ascii(char32_t point) {
  if (point >= 0xff01 && point <= 0xff5e) return point - 0xff01 + '!';
  return point == 0x2212 ? '-' : point >= 0x80 && is_space(point) ? ' ' : point;
}

/// These drop spaces and invisible marks.
std::string_view trim_front(std::string_view text);
std::string_view trim(std::string_view text);

inline bool is_one_character(std::string_view text) {
  return !text.empty() && (take_code_point(text), text.empty());
}

/// Ignores the case of ASCII letters; `lower` is in lower case.
bool same_word(std::string_view text, std::string_view lower);

}  // namespace wc
