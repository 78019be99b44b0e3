#include "io/output/wording.hpp"

namespace wc::io {

std::string spell_size(const Box& box, int axes) {
  return fmt::format("{} x {}", box.rows(), box.cols()) +
         (axes == 3 ? fmt::format(" x {}", box.depth()) : "");
}

std::string spell_walls_and_wraps(const Board& board) {
  const std::string_view which = !board.wraps_rows   ? "left to right"
                                 : !board.wraps_cols ? "top to bottom"
                                                     : "both ways";
  return (board.walls.empty() ? "" : ", with walls between them") +
         (board.wraps() ? fmt::format(", wrapped {}", which) : "");
}

std::string spell_ends(const Ends& ends, const Board& board, std::string_view unknown) {
  if (!ends.spelt.empty()) return ends.spelt;
  if (ends.any) return "any cell";
  if (ends.awaits_marks) return std::string(unknown);
  std::vector<std::string> parts;
  if (!ends.cells.empty()) parts.push_back(board.name_cells(ends.cells, " or ", "one of "));
  if (ends.last_row) parts.emplace_back("the last row");
  if (ends.last_col) parts.emplace_back("the last column");
  return parts.empty() ? "no cell" : joined(parts, " or ");
}

std::vector<std::string> wrapped(std::string_view text, size_t width) {
  constexpr std::string_view kSpaces = " \t\r\n";
  std::vector<std::string> lines;
  for (size_t from = text.find_first_not_of(kSpaces); from != std::string_view::npos;) {
    const std::string_view word = text.substr(from, text.find_first_of(kSpaces, from) - from);
    if (lines.empty() || lines.back().size() + 1 + word.size() > width) {
      lines.emplace_back(word);
    } else {
      lines.back().append(" ").append(word);
    }
    from = text.find_first_not_of(kSpaces, from + word.size());
  }
  return lines;
}

std::string shortened(std::string_view text) {
  const std::vector<std::string> lines = wrapped(text, 60);
  return lines.empty() ? "" : lines.size() == 1 ? lines[0] : lines[0] + " ...";
}

}  // namespace wc::io
