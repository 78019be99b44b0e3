#include "draw/font.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace wc::draw {
namespace {

constexpr double kAdvance = 0.6;

struct Glyph {
  std::string_view letter;
  /// Strokes, split by spaces. A point is x from 0 to 6, then y in hexadecimal: 3 is the baseline, a the
  /// top of small letters and d that of digits. `~` marks the control point of a quadratic curve.
  std::string_view strokes;
};

// clang-format off
constexpr auto kGlyphs = std::to_array<Glyph>({
    {"0", "08~0d3d~6d68~6333~0308"}, {"1", "1b3d33 1353"}, {"2", "0b~1d3d~6d6a~68360363"},
    {"3", "0c~1d3d~6d6b~6828~6866~6333~1304"}, {"4", "535d0666"}, {"5", "6d1d08~2939~6966~6333~1304"},
    {"6", "5d~0d07~0333~6366~6939~0906"}, {"7", "0d6d23"},
    {"8", "38~0806~0333~6366~6838~0a0b~0d3d~6d6b~6a38"}, {"9", "13~6369~6d3d~0d0a~0737~676a"},
    {"a", "1a3a~6a6763 6727~0705~0323~5366"}, {"b", "0d03 07~0a3a~6a66~6333~0306"},
    {"c", "69~5a3a~0a06~0333~5364"}, {"d", "6d63 67~6a3a~0a06~0333~6366"},
    {"e", "0767~6a3a~0a06~0333~5364"}, {"f", "6d4d~2d2b23 0a6a"},
    {"g", "6a63~603010 67~6a3a~0a07~0434~6467"}, {"h", "0d03 07~1a3a~6a6763"}, {"i", "1a3a33 0363 3d"},
    {"j", "1a4a42~402000 4d"}, {"k", "0d03 5a05 2763"}, {"l", "0d2d25~234363"},
    {"m", "0a03 09~1a2a~3a3833 39~4a5a~6a6863"}, {"n", "0a03 07~1a3a~6a6763"},
    {"o", "06~0a3a~6a66~6333~0306"}, {"p", "0a00 07~0a3a~6a66~6333~0306"},
    {"q", "6a60 67~6a3a~0a06~0333~6366"}, {"r", "1a13 17~2a4a~5a69"},
    {"s", "59~4a3a~0a08~0737~6665~6333~1304"}, {"t", "2c25~234363 0a6a"}, {"u", "0a06~0333~5366 6a63"},
    {"v", "0a336a"}, {"w", "0a1338536a"}, {"x", "0a63 6a03"}, {"y", "0a33 6a21~2000"}, {"z", "0a6a0363"},
    {"E", "6d0d0363 0858"}, {"R", "030d3d~6d6a~683808 3863"}, {"S", "6c~5d3d~0d0b~0938~6765~6333~1304"},
    {"V", "0d336d"}, {",", "3421"}, {".", "33"}, {":", "33 39"}, {";", "3421 39"}, {"-", "1757"},
    {"=", "0666 0969"}, {"*", "3d37 0c68 086c"}, {"(", "4e~1842"}, {")", "2e~5822"},
    {"A", "033d63 1656"}, {"B", "030d3d~6d6b~683808 38~6866~633303"}, {"C", "6c~5d3d~0d08~0333~5364"},
    {"D", "030d2d~6d68~632303"}, {"F", "6d0d03 0858"}, {"G", "6c~5d3d~0d08~0333~63656737"}, {"H", "0d03 6d63 0868"},
    {"I", "1d5d 3d33 1353"}, {"J", "2d5d56~5333~1304"}, {"K", "0d03 6d07 2963"}, {"L", "0d0363"}, {"M", "030d376d63"},
    {"N", "030d636d"}, {"O", "07090a~0d3d~6d6a66~6333~030607"}, {"P", "030d3d~6d6a~673707"},
    {"Q", "0a~0d3d~6d6a66~6333~03060a 3561"}, {"T", "0d6d 3d33"}, {"U", "0d06~0333~63666d"}, {"W", "0d1339536d"},
    {"X", "0d63 6d03"}, {"Y", "0d386d 3833"}, {"Z", "0d6d0363"}, {"/", "125e"}, {"\\", "1e52"}, {"<", "6b0865"},
    {">", "0b6805"}, {"!", "3d36 33"}, {"?", "1c~2d3d~6d6b~693736 33"}, {"%", "046c 0b~0d1d~2d2b~2a1a~0a0b 45~4656~6665~6353~4345"},
    {"&", "631a~0d2d~5d4b~3916~0323~5367"}, {"|", "3e31"}, {"\"", "2d2a 4d4a"}, {"'", "3d3a"}, {"`", "2e3c"},
    {"[", "5e2e2252"}, {"]", "1e4e4212"}, {"{", "5e~3e3c3a~3818~383634~3252"}, {"}", "1e~3e3c3a~3858~383634~3212"},
    {"#", "2d13 5d43 0a6a 0666"}, {"$", "6b~5c3c~0c0a~0838~6866~6434~1405 3e32"}, {"~", "07~1a38~5669"},
    {"@", "69~4b29~1525~5569~6d3d~0d07~0252"},
    {"+", "0868 3b35"}, {"^", "1a3d5a"}, {"_", "0161"}, {"∞", "38~2a1a~0a08~0616~2638~4a5a~6a68~6656~4638"},
});
// clang-format on

// Takes one character of UTF-8.
std::string_view take_letter(std::string_view& text) {
  size_t length = 1;
  while (length < text.size() && (text[length] & 0xc0) == 0x80) ++length;
  return std::exchange(text, text.substr(length)).substr(0, length);
}

void append_glyph(std::string_view strokes, Point origin, double size, std::vector<Line>& lines) {
  const auto take_point = [&] {
    const int x = strokes[0] - '0';
    const int y = strokes[1] <= '9' ? strokes[1] - '0' : strokes[1] - 'a' + 10;
    strokes.remove_prefix(2);
    return origin + size * Point{0.1 + x / 15.0, (8 - y) / 14.0};
  };
  lines.emplace_back();
  while (!strokes.empty()) {
    if (strokes[0] == ' ') {
      strokes.remove_prefix(1);
      lines.emplace_back();
    } else if (strokes[0] == '~') {
      strokes.remove_prefix(1);
      const Point from = lines.back().back();
      const Point control = take_point();
      const Point to = take_point();
      for (const double t : {0.25, 0.5, 0.75, 1.0}) {
        lines.back().push_back((1 - t) * (1 - t) * from + 2 * t * (1 - t) * control + t * t * to);
      }
    } else {
      lines.back().push_back(take_point());
    }
  }
}

}  // namespace

double text_width(std::string_view text, double size) {
  double width = 0;
  for (; !text.empty(); take_letter(text)) width += kAdvance * size;
  return width;
}

std::vector<Line> strokes_of(std::string_view text, Point start, double size) {
  std::vector<Line> lines;
  for (; !text.empty(); start.x += kAdvance * size) {
    const auto* glyph = std::ranges::find(kGlyphs, take_letter(text), &Glyph::letter);
    if (glyph != kGlyphs.end()) append_glyph(glyph->strokes, start, size, lines);
  }
  return lines;
}

}  // namespace wc::draw
