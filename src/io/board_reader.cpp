#include "io/board_reader.hpp"

#include <algorithm>
#include <sstream>

#include "io/input.hpp"
#include "io/unicode.hpp"
#include "model/integers.hpp"

namespace wc::io {
namespace {

// The lines of a text, or the inner lists of a literal, with spaces in place of separators.
std::vector<std::string> plain_rows(Input& input) {
  input.decode_text();
  std::string text(input.peek(SIZE_MAX));
  if (trim(text).starts_with('[')) {
    const bool strings =
        text.find('"') != std::string::npos && std::count(text.begin(), text.end(), '[') == 1;
    for (char& c : text)
      c = c == (strings ? ',' : ']') ? '\n' : is_space(c) || c == '[' || c == ']' || c == '"' ? ' ' : c;
  }
  std::replace(text.begin(), text.end(), ',', ' ');
  std::vector<std::string> rows;
  for (std::string_view rest = text; !rest.empty(); rest.remove_prefix(first_line(rest).bytes)) {
    if (const std::string_view row = trim(first_line(rest).text); !row.empty()) rows.emplace_back(row);
  }
  return rows;
}

std::vector<std::vector<int64_t>> integer_rows(const Source& source, size_t width, Context& context) {
  Input input(source, context);
  std::vector<std::vector<int64_t>> rows;
  for (const std::string& line : plain_rows(input)) {
    std::istringstream words(line);
    rows.emplace_back();
    for (std::string word; words >> word;) rows.back().push_back(parse_int64(word, input.name()));
    if (width == 0) width = rows[0].size();
    if (rows.back().size() != width)
      bad_input("{}: row {} must hold {} numbers", input.name(), rows.size(), width);
  }
  return rows;
}

Board raw_bitmap(Input& input, bool invert) {
  const std::string_view bytes = input.peek(SIZE_MAX);
  std::istringstream header(std::string(bytes.substr(2, 64)));
  int64_t cols = 0;
  int64_t rows = 0;
  header >> cols >> rows;
  const int64_t start = 3 + header.tellg();
  if (!header || cols < 1 || rows < 1 || Int128{rows} * ((cols + 7) / 8) + start > bytes.size()) {
    bad_input("{}: the picture is cut short", input.name());
  }
  BitGrid grid(rows, cols);
  for_each_cell(Box::of_size(rows, cols), [&](Cell cell) {
    const char byte = bytes[start + cell.row * ((cols + 7) / 8) + cell.col / 8];
    grid.set_open(cell.row, cell.col, ((byte >> (7 - cell.col % 8) & 1) != 0) == invert);
  });
  return Board::from_drawing(std::move(grid));
}

}  // namespace

Board read_board(const Source& source, const ReadOptions& options, Context& context) {
  Input input(source, context);
  if (input.peek(2).empty()) bad_input("{} is empty", input.name());
  if (input.peek(2).starts_with("P4")) return raw_bitmap(input, options.invert);
  std::vector<std::string> rows = plain_rows(input);
  const bool map = rows.size() >= 4 && rows[0].starts_with("type");
  rows.erase(rows.begin(), rows.begin() + (map ? 4 : rows.size() >= 2 && rows[0] == "P1" ? 2 : 0));
  for (std::string& row : rows) std::erase(row, ' ');
  BitGrid grid(rows.size(), rows.empty() ? 0 : rows[0].size());
  Marks marks;
  for (int64_t r = 0; r < grid.rows(); ++r) {
    if (rows[r].size() != grid.cols())
      bad_input("{}, line {}: the rows differ in length", input.name(), r + 1);
    for (int64_t c = 0; c < grid.cols(); ++c) {
      const auto among = [&](std::string_view set) { return set.find(rows[r][c]) != std::string_view::npos; };
      const bool open = among(options.open) || (!among(options.wall) && among(map ? ".GS" : ".0SE"));
      if (!open && !among(options.wall) && !among(map ? "@OTW" : "#1Xx@*")) {
        bad_input("{}: unknown symbol {}", spell_place(input.name(), r + 1, c + 1),
                  in_quotes(rows[r].substr(c, 1)));
      }
      if (!map && among("SE")) (among("S") ? marks.starts : marks.ends).push_back({r, c});
      grid.set_open(r, c, open != options.invert);
    }
  }
  return Board::from_drawing(std::move(grid), std::move(marks));
}

Costs read_costs(const Source& source, const ReadOptions& /*options*/, Context& context) {
  Costs costs;
  for (const std::vector<int64_t>& row : integer_rows(source, 0, context)) {
    ++costs.rows;
    costs.cols = row.size();
    costs.values.insert(costs.values.end(), row.begin(), row.end());
  }
  return costs;
}

std::vector<Cell> read_cells(const Source& source, int axes, const ReadOptions& options, Context& context) {
  const int64_t base = options.one_based ? 1 : 0;
  std::vector<Cell> cells;
  for (const std::vector<int64_t>& row : integer_rows(source, axes, context)) {
    cells.push_back({row[0] - base, row[1] - base, axes == 3 ? row[2] - base : 0});
  }
  return cells;
}

std::vector<Span> read_spans(const Source& source, const ReadOptions& options, Context& context) {
  std::vector<Span> spans;
  for (const Cell& pair : read_cells(source, 2, options, context)) {
    if (pair.row < 0 || pair.col < pair.row) bad_input("{}: a span needs 0 <= lo <= hi", source.name);
    spans.push_back({pair.row, pair.col});
  }
  return spans;
}

}  // namespace wc::io
