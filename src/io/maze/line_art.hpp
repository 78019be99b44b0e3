// Text that is drawn with lines, in ASCII or in box-drawing characters: a maze, or a table in a frame.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "io/legend.hpp"

namespace wc::io {

/// What a character draws, as bits: the sides that its lines reach. A post, like +, stands where walls may
/// meet.
enum Stroke : unsigned {
  kUp = 1,
  kDown = 2,
  kLeft = 4,
  kRight = 8,
  kPost = 16,
  kBar = kUp | kDown,
  kDash = kLeft | kRight
};

/// 0 for a character that draws no line.
unsigned strokes_of(char32_t point);

struct LineArt {
  /// The lines, and their bytes, above the top edge.
  int64_t lines_before = 0;
  size_t bytes_before = 0;
  /// The character of its posts besides +, like the o of a micromouse maze.
  char32_t post = '+';
  /// Whether some line between cells is missing. If none is, it is a table.
  bool has_openings = false;
  /// Whether lines part its cells, as opposed to a mere border round rows of symbols.
  bool has_boxes = false;

  [[nodiscard]] unsigned strokes_on(std::string_view line, char32_t point) const {
    // Between bars, the character of the posts may be a symbol in a room.
    return point == post && line.find('|') == std::string_view::npos ? kPost : strokes_of(point);
  }
  /// Whether a line holds walls along it or posts, and else only blanks and marks.
  [[nodiscard]] bool is_rule(std::string_view line, const Legend& legend) const;
};

/// Nothing unless such a drawing opens the text, after any title, in characters that no flag names as cells.
std::optional<LineArt> find_line_art(std::string_view head, const Legend& legend);

/// Refuses a maze whose floors are drawn with _, which naming its symbols would only misread.
void refuse_underscore_maze(std::string_view head, const Legend& legend, const std::string& name);

}  // namespace wc::io
