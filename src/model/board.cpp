#include "model/board.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "base/words.hpp"
#include "model/region.hpp"
#include "model/sieve.hpp"

namespace wc {
namespace {

// The bits of a word that stand for the columns `keep`, when its bit 0 is column `first`.
uint64_t bits_within(int64_t first, Span keep) {
  const Span part = overlap({first, first + 63}, keep);
  return part.empty() ? 0 : ~uint64_t{0} >> (64 - part.size()) << (part.lo - first);
}

// With no row, every cell is open.
void copy_whole_words(const uint64_t* row, int64_t first, int64_t count, uint64_t* words) {
  if (row == nullptr) {
    std::memset(words, 0xff, count * sizeof(uint64_t));
    return;
  }
  const uint64_t* const from = row + (first >> 6);
  const int shift = static_cast<int>(first & 63);
#pragma GCC unroll 4
  for (int64_t i = 0; i < count; ++i) words[i] = from[i] >> shift | from[i + 1] << 1 << (63 - shift);
}

}  // namespace

Board Board::open(int64_t rows, int64_t cols) {
  Board board;
  board.box = Box::of_size(rows, cols);
  return board;
}

Board Board::from_drawing(BitGrid grid, Marks marks) {
  Board board = open(grid.rows(), grid.cols());
  board.drawn = std::make_shared<const BitGrid>(std::move(grid));
  board.marks = std::move(marks);
  return board;
}

Board Board::from_stream(std::shared_ptr<RowStream> stream) {
  Board board = open(stream->rows().value_or(kFar), stream->cols());
  board.stream = std::move(stream);
  return board;
}

std::string Board::name_cells(const std::vector<Cell>& cells, std::string_view between,
                              std::string_view lead) const {
  constexpr size_t kMostCellsNamed = 4;
  if (cells.size() > kMostCellsNamed) return fmt::format("{}{} cells", lead, cells.size());
  std::vector<std::string> names;
  names.reserve(cells.size());
  for (const Cell cell : cells) names.push_back(name(cell));
  return joined(names, between);
}

bool Board::on_board(Cell cell) const {
  return box.contains(cell) && (!spans || (*spans)[cell.row].contains(cell.col)) &&
         (!region || region->contains(cell));
}

bool Board::is_open(Cell cell) const {
  return on_board(cell) && (!drawn || drawn->is_open(cell.row, cell.col)) &&
         !std::binary_search(closed.begin(), closed.end(), cell);
}

Cell Board::after_step(Cell from, Cell step) const {
  const auto modulo = [](int64_t value, int64_t side) { return (value % side + side) % side; };
  Cell to = from + step;
  if (wraps_rows) to.row = modulo(to.row, box.rows());
  if (wraps_cols) to.col = modulo(to.col, box.cols());
  return to;
}

bool Board::is_open_within_spans() const {
  return !drawn && !stream && closed.empty() && (!region || region->is_convex());
}

Span Board::row_span(int64_t row) const {
  if (!box.span(0).contains(row)) return {};
  const Span cols = spans ? overlap(box.span(1), (*spans)[row]) : box.span(1);
  return region ? region->extent({row}, 1, cols) : cols;
}

void Board::open_bits(int64_t row, Span cols, uint64_t* words) const {
  open_bits(row, cols, drawn && box.span(0).contains(row) ? drawn->row(row) : nullptr, words);
}

void Board::open_bits(int64_t row, Span cols, const uint64_t* drawn_row, uint64_t* words) const {
  const Span keep = overlap(cols, row_span(row));
  for (int64_t first = cols.lo, i = 0; first <= cols.hi;) {
    if (const int64_t whole = first < keep.lo ? 0 : (keep.hi - first + 1) / 64; whole > 0) {
      copy_whole_words(drawn_row, first, whole, words + i);
      first += 64 * whole;
      i += whole;
      continue;
    }
    const uint64_t kept = bits_within(first, keep);
    words[i++] = drawn_row != nullptr && kept != 0 ? kept & bits_from(drawn_row, first) : kept;
    first += 64;
  }
  if (region && region->sieve() != nullptr && !keep.empty()) {
    std::vector<uint64_t> kept(BitGrid::stride_for(keep.size()));
    region->sieve()->sift({row, keep.lo}, keep.size(), kept.data());
    for (int64_t i = (keep.lo - cols.lo) >> 6; cols.lo + 64 * i <= keep.hi; ++i)
      words[i] &= bits_from(kept.data(), cols.lo + 64 * i - keep.lo);
  }
  for (Span rest = keep; region && !region->has_convex_linear_part() && !rest.empty();) {
    const Span run = region->first_linear_run({row}, 1, rest);
    const Span gap{rest.lo, run.empty() ? rest.hi : run.lo - 1};
    for (int64_t i = (gap.lo - cols.lo) >> 6; cols.lo + 64 * i <= gap.hi; ++i) {
      words[i] &= ~bits_within(cols.lo + 64 * i, gap);
    }
    rest.lo = (run.empty() ? rest.hi : run.hi) + 1;
  }
  for (auto cell = std::lower_bound(closed.begin(), closed.end(), Cell{row, cols.lo});
       cell != closed.end() && cell->row == row && cell->col <= cols.hi; ++cell) {
    const int64_t bit = cell->col - cols.lo;
    words[bit >> 6] &= ~(uint64_t{1} << (bit & 63));
  }
}

std::shared_ptr<const BitGrid> Board::bits(const Box& part) const {
  if (drawn && part == box && closed.empty() && !is_shaped()) return drawn;
  auto grid = std::make_shared<BitGrid>(part.rows(), part.cols());
  for (int64_t r = 0; r < part.rows(); ++r) open_bits(part.lo.row + r, part.span(1), grid->row(r));
  return grid;
}

expr::Scope Board::scope() const {
  expr::Scope names{.may_read = expr::kCell,
                    .axes = axes,
                    .first_index = first_index,
                    .n = n,
                    .has_values = values || costs};
  if (!unbounded) names.cols = box.cols();
  if (!unbounded && (!stream || stream->rows())) names.rows = box.rows();
  return names;
}

double Board::bytes() const {
  const size_t lists = closed.size() * sizeof(Cell) + (spans ? spans->size() * sizeof(Span) : 0);
  return static_cast<double>(lists) + walls.bytes() + (costs ? costs->bytes() : 0) +
         (values && !(costs && values->as_costs() == costs) ? values->bytes() : 0) +
         (drawn ? BitGrid::bytes_for(drawn->rows(), drawn->cols()) : 0);
}

void load_stream(Board& board, Context& context) {
  if (!board.stream) return;
  const std::shared_ptr<RowStream> stream = std::exchange(board.stream, nullptr);
  constexpr int64_t kWordsAtOnce = 1 << 17;
  const int64_t band = std::max<int64_t>(1, kWordsAtOnce / BitGrid::stride_for(stream->cols()));
  BitGrid grid(0, stream->cols());
  // Address space costs nothing until it is filled, and spares the copies of growing.
  constexpr int64_t kMostBandsReserved = 64;
  if (stream->rows()) grid.reserve_rows(std::min(*stream->rows() + band, kMostBandsReserved * band));
  Lease lease;
  int64_t rows = 0;
  for (int64_t got = band; got == band; rows += got) {
    // Growing holds the old rows beside the new ones. A stated height is not trusted with memory.
    context.resize(lease, 2 * BitGrid::bytes_for(rows + band, grid.cols()), "reading the board");
    context.report(stream->share_read());
    grid.resize_rows(rows + band);
    got = stream->read(grid, rows, band, board.marks);
  }
  grid.resize_rows(rows);
  board.box = Box::of_size(rows, grid.cols());
  board.drawn = std::make_shared<const BitGrid>(std::move(grid));
  board.may_be_inverted = stream->is_in_digits();
}

}  // namespace wc
