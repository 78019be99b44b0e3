#include "base/errors.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <vector>

#include "base/unicode.hpp"

namespace wc {
namespace {

size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j <= b.size(); ++j) {
      const size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

// The length of the printable UTF-8 character that opens the text, or 0.
size_t printable_length(std::string_view text) {
  std::string_view rest = text;
  const char32_t point = take_code_point(rest);
  const size_t length = text.size() - rest.size();
  return (length == 1 ? point >= ' ' && point < 0x7f : point >= 0xa0) ? length : 0;
}

}  // namespace

void fail(Error::Kind kind, fmt::string_view format, fmt::format_args args) {
  throw Error(kind, fmt::vformat(format, args));
}

std::string spell_bytes(double bytes) {
  constexpr std::array kUnits{"bytes", "KB", "MB", "GB", "TB", "PB", "EB"};
  size_t unit = 0;
  for (; bytes >= 999.5 && unit + 1 < kUnits.size(); ++unit) bytes /= 1024;
  return fmt::format("{:.3g} {}", bytes, kUnits[unit]);
}

std::string spell_seconds(double seconds) {
  if (seconds < 1e-3) return "under 1 ms";
  if (seconds < 0.9995) return fmt::format("{:.0f} ms", seconds * 1e3);
  if (seconds < 99) return fmt::format("{:.2g} s", seconds);
  if (seconds < 99 * 60) return fmt::format("{:.2g} min", seconds / 60);
  if (seconds < 48 * 3600) return fmt::format("{:.2g} hours", seconds / 3600);
  if (seconds < 730 * 86400) return fmt::format("{:.3g} days", seconds / 86400);
  return fmt::format("{:.3g} years", seconds / (365.25 * 86400));
}

std::string in_quotes(std::string_view text) {
  constexpr size_t kLongest = 80;
  std::string shown = "'";
  while (!text.empty() && shown.size() < kLongest) {
    const size_t length = printable_length(text);
    if (length == 0) shown += fmt::format("\\x{:02x}", static_cast<uint8_t>(text[0]));
    shown += text.substr(0, length);
    text.remove_prefix(std::max<size_t>(length, 1));
  }
  return shown + (text.empty() ? "'" : "...'");
}

std::string suggestion(std::string_view typed, std::span<const std::string_view> choices) {
  typed = typed.substr(0, 64);
  std::string_view nearest;
  // A slip changes a letter or two. More than that is another word, like first-row for last-row.
  const size_t letters = typed.size() - (typed.starts_with("--") ? 2 : 0);
  size_t least = (letters < 3 ? 1 : 2) + 1;
  for (const std::string_view choice : choices) {
    const bool is_cut_short = letters >= 3 && choice.starts_with(typed);
    if (const size_t distance = is_cut_short ? 1 : edit_distance(typed, choice); distance < least) {
      least = distance;
      nearest = choice;
    }
  }
  return nearest.empty() ? "" : fmt::format(" (did you mean '{}'?)", nearest);
}

}  // namespace wc
