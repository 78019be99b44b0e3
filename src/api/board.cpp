#include "api/access.hpp"
#include "io/array.hpp"
#include "io/board_reader.hpp"
#include "io/text/split_boards.hpp"
#include "io/values_reader.hpp"
#include "model/shapes.hpp"

namespace waycount {
namespace {

int64_t checked_side(int64_t side) {
  if (side < 0 || side > wc::kFar)
    wc::bad_input("a side of {} is out of range; it must be from 0 to 10^18", side);
  return side;
}

void check_one_for_each_cell(size_t given, std::string_view what, int64_t rows, int64_t cols) {
  if (wc::Int128{rows} * cols == wc::Int128{given}) return;
  wc::bad_input("{} {} are given for a board of {} x {}; give one for each cell", given, what, rows, cols);
}

wc::io::ReadOptions read_options_of(const Reading& reading) {
  return {.open = reading.open,
          .wall = reading.wall,
          .start_symbol = reading.start_symbol,
          .end_symbol = reading.end_symbol,
          .invert = reading.invert,
          .input_format = reading.input_format,
          .cell_size = reading.cell_size};
}

Board read_whole(const wc::io::Source& source, const wc::io::ReadOptions& options) {
  wc::Context context;
  wc::Board board = wc::io::read_board(source, options, context);
  wc::load_stream(board, context);
  return Access::wrap(std::move(board));
}

}  // namespace

Board Board::open(int64_t rows, int64_t cols) {
  return Access::wrap(wc::Board::open(checked_side(rows), checked_side(cols)));
}

Board Board::open(int64_t rows, int64_t cols, int64_t layers) {
  return Access::wrap(wc::solid_board(checked_side(rows), checked_side(cols), checked_side(layers)));
}

Board Board::unbounded(int axes) {
  if (axes != 2 && axes != 3) wc::bad_input("a board has 2 or 3 axes, not {}", axes);
  return Access::wrap(wc::unbounded_board(axes));
}

Board Board::from_spans(std::span<const std::pair<int64_t, int64_t>> spans) {
  std::vector<wc::Span> rows;
  rows.reserve(spans.size());
  for (const auto& [lo, hi] : spans) {
    if (lo < 0 || lo > hi || hi >= wc::kFar) {
      wc::bad_input("row {} has the span {} to {}; a span needs 0 <= lo <= hi < 10^18", rows.size(), lo, hi);
    }
    rows.push_back({lo, hi});
  }
  return Access::wrap(wc::board_of_spans(std::move(rows)));
}

Board Board::from_cells(int64_t rows, int64_t cols, std::span<const uint8_t> cells) {
  check_one_for_each_cell(cells.size(), "cells", checked_side(rows), checked_side(cols));
  wc::Context context;
  return Access::wrap(wc::io::board_from_array(
      {.data = cells.data(), .rows = rows, .cols = cols, .row_stride = cols, .col_stride = 1}, "the cells",
      {}, context));
}

Board Board::from_text(std::string_view text) { return parse(text, {}); }

Board Board::from_file(const std::filesystem::path& path) { return read(path, {}); }

Board Board::parse(std::string_view bytes, const Reading& reading) {
  return read_whole({"the board", std::string(bytes)}, read_options_of(reading));
}

Board Board::read(const std::filesystem::path& path, const Reading& reading) {
  // To the readers, "-" is standard input.
  return read_whole({path == "-" ? "./-" : path.string()}, read_options_of(reading));
}

std::vector<Board> Board::parse_each(std::string_view text, const Reading& reading) {
  wc::io::ReadOptions options = read_options_of(reading);
  options.each = true;
  wc::Context context;
  std::vector<Board> boards;
  wc::io::split_boards({"the boards", std::string(text)}, options, context,
                       [&](const wc::io::Source& part) { boards.push_back(read_whole(part, options)); });
  return boards;
}

Board Board::with_walls(const std::vector<std::pair<Cell, Cell>>& walls) const {
  wc::Board board = parts_->board;
  for (const auto& [a, b] : walls) board.walls.listed.push_back({a, b});
  return Access::wrap(std::move(board));
}

Board Board::wrapped(Wrap wrap) const {
  wc::Board board = parts_->board;
  board.wraps_rows = wrap != Wrap::cols;
  board.wraps_cols = wrap != Wrap::rows;
  return Access::wrap(std::move(board));
}

Board Board::with_closed(const std::vector<Cell>& cells) const {
  wc::Board board = parts_->board;
  board.closed.insert(board.closed.end(), cells.begin(), cells.end());
  return Access::wrap(std::move(board));
}

Board Board::where(std::string_view condition) const {
  wc::Board board = parts_->board;
  // Bad syntax is refused at once. The values and n may come later.
  if (!wc::expr::mentions(condition, "n")) {
    wc::expr::Scope scope = board.scope();
    scope.has_values = true;
    wc::expr::parse_list("--where", condition, scope);
  }
  board.where = condition;
  return Access::wrap(std::move(board));
}

Board Board::with_costs(std::vector<int64_t> costs) const {
  check_one_for_each_cell(costs.size(), "costs", rows(), cols());
  wc::Board board = parts_->board;
  board.costs = std::make_shared<const wc::Costs>(wc::IntegerTable{rows(), cols(), std::move(costs)});
  return Access::wrap(std::move(board));
}

Board Board::with_values(std::vector<int64_t> values) const {
  check_one_for_each_cell(values.size(), "values", rows(), cols());
  std::ranges::for_each(values, wc::checked_value);
  wc::Board board = parts_->board;
  board.values = std::make_shared<const wc::CellValues>(wc::IntegerTable{rows(), cols(), std::move(values)});
  return Access::wrap(std::move(board));
}

Board Board::with_values_from_text(std::string_view text) const {
  wc::Context context;
  wc::Board board = parts_->board;
  board.values = std::make_shared<const wc::CellValues>(wc::io::read_values(
      {"the values", std::string(text)}, {}, context, board.unbounded ? wc::Box{} : board.box));
  return Access::wrap(std::move(board));
}

int64_t Board::rows() const { return parts_->board.box.rows(); }
int64_t Board::cols() const { return parts_->board.box.cols(); }

}  // namespace waycount
