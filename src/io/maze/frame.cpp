#include "io/maze/frame.hpp"

#include <utility>

#include "base/unicode.hpp"
#include "io/maze/line_art.hpp"
#include "io/text/rows.hpp"

namespace wc::io {
namespace {

std::string in_ascii_lines(std::string_view text) {
  std::string ascii;
  ascii.reserve(text.size());
  while (!text.empty()) {
    const std::string_view before = text;
    const char32_t point = take_code_point(text);
    if (const unsigned strokes = point < 128 ? 0 : strokes_of(point); strokes != 0) {
      ascii += strokes == kBar ? '|' : strokes == kDash ? '-' : '+';
    } else {
      ascii += before.substr(0, before.size() - text.size());
    }
  }
  return ascii;
}

// False if a box holds something on two of its lines. Those are then rows of their own.
bool merge_into(std::vector<std::string_view>& boxes, std::string_view line) {
  size_t i = 0;
  for (Fields fields(line, '|'); const auto field = fields.next(); ++i) {
    if (i == boxes.size()) boxes.emplace_back();
    if (!field->empty() && !boxes[i].empty()) return false;
    if (!field->empty()) boxes[i] = *field;
  }
  return true;
}

// Nothing unless there are several rows of boxes, all of one height above 1.
std::optional<std::string> with_flat_boxes(std::string_view text) {
  std::string flat;
  std::vector<std::string_view> boxes;
  int64_t lines = 0;
  int64_t height = 0;
  int64_t rows = 0;
  for (Line line; !text.empty(); text.remove_prefix(line.bytes)) {
    line = first_line(text);
    const std::string_view content = trim(line.text);
    if (content.starts_with('|') && content.find("--") == std::string_view::npos) {
      if (!merge_into(boxes, content.substr(1))) return {};
      ++lines;
      continue;
    }
    if (lines > 0) {
      if (lines == 1 || (rows++ > 0 && lines != height)) return {};
      height = std::exchange(lines, 0);
      for (const std::string_view box : std::exchange(boxes, {})) (flat += "| ") += box;
      for (int64_t i = 1; i < height; ++i) flat += "\n+-+";
      flat += '\n';
    }
    (flat += line.text) += '\n';
  }
  return rows > 1 && lines == 0 ? std::optional(std::move(flat)) : std::nullopt;
}

}  // namespace

std::string with_plain_frame(std::string_view text) {
  std::string ascii = in_ascii_lines(text);
  std::optional<std::string> flat = with_flat_boxes(ascii);
  return flat ? std::move(*flat) : std::move(ascii);
}

}  // namespace wc::io
