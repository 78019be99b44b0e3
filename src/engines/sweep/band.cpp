#include "engines/sweep/band.hpp"

#include <algorithm>
#include <array>

namespace wc::sweep {
namespace {

uint64_t reversed_word(uint64_t word) {
  word = __builtin_bswap64(word);
  word = (word & 0x0f0f0f0f0f0f0f0f) << 4 | (word >> 4 & 0x0f0f0f0f0f0f0f0f);
  word = (word & 0x3333333333333333) << 2 | (word >> 2 & 0x3333333333333333);
  return (word & 0x5555555555555555) << 1 | (word >> 1 & 0x5555555555555555);
}

// Swaps the two off-diagonal blocks of every 2 x 2 arrangement of blocks, from 32 bits a side down to 1.
void transpose_block(std::array<uint64_t, 64>& block) {
  uint64_t low_halves = UINT32_MAX;
  for (int side = 32; side > 0; side /= 2, low_halves ^= low_halves << side) {
    for (int row = 0; row < 64; row = (row + side + 1) & ~side) {
      const uint64_t differing = (block[row] >> side ^ block[row + side]) & low_halves;
      block[row] ^= differing << side;
      block[row + side] ^= differing;
    }
  }
}

void set_bits(uint64_t* words, Span bits) {
  for (int64_t word = bits.lo >> 6; word <= bits.hi >> 6; ++word) {
    const Span own = overlap(moved(bits, -64 * word), {0, 63});
    words[word] |= UINT64_MAX >> (64 - own.size()) << own.lo;
  }
}

// A row that is not one of the board's own.
void build_line(const Frame& frame, const Board& board, int64_t row, Span span, uint64_t* out) {
  std::fill_n(out, (span.size() + 63) / 64, 0);
  const Cell first = frame.to_board({row, span.lo});
  if (!frame.is_solid()) {
    for (int64_t i = 0; i < span.size(); ++i)
      out[i >> 6] |= uint64_t{board.is_open(first + i * frame.across())} << (i & 63);
    return;
  }
  if (!frame.has_holes(board)) set_bits(out, {0, span.size() - 1});
  const int axis = frame.across().row != 0 ? 0 : frame.across().col != 0 ? 1 : 2;
  const int64_t from = coordinate(first, axis);
  Span rest = Box::between(first, frame.to_board({row, span.hi})).span(axis);
  for (Span run;
       frame.has_holes(board) && !rest.empty() && !(run = board.region->first_run(first, axis, rest)).empty();
       rest.lo = run.hi + 1)
    set_bits(out,
             coordinate(frame.across(), axis) > 0 ? moved(run, -from) : Span{from - run.hi, from - run.lo});
  for (const int64_t col : frame.closed_in(row))
    out[(col - span.lo) >> 6] &= ~(uint64_t{1} << ((col - span.lo) & 63));
}

void build_row(Band& band, const Layout& layout, int64_t row) {
  const Frame& frame = layout.frame;
  const Board& board = layout.system->board;
  const Span span = band.span(row);
  const int64_t words = (span.size() + 63) / 64;
  uint64_t* out = band.built.data() + row * band.stride;
  out[words] = 0;
  if (span.empty()) return;
  if (!frame.keeps_rows()) return build_line(frame, board, band.first_row + row, span, out);
  if (!band.spans.empty() && board.is_open_within_spans()) {
    std::memset(out, 0xff, words * sizeof(uint64_t));
    out[words - 1] >>= 64 * words - span.size();
    return;
  }
  const Cell first = frame.to_board({band.first_row + row, span.lo});
  if (board.stream) return board.open_bits(first.row, span, band.streamed.row(row), out);
  if (frame.across().col > 0)
    return board.open_bits(first.row, {first.col, first.col + span.size() - 1}, out);
  board.open_bits(first.row, {first.col - 64 * words + 1, first.col}, out);
  std::reverse(out, out + words);
  std::transform(out, out + words, out, reversed_word);
  out[words - 1] &= ~uint64_t{0} >> (64 * words - span.size());
}

// The band's rows are columns of the board, so 64 of the board's rows give one word of each.
void build_transposed(Band& band, const Layout& layout, Context& context) {
  const Frame& frame = layout.frame;
  const bool flipped = frame.down().col < 0;
  const int64_t blocks = (band.rows + 63) / 64;
  std::vector<std::array<uint64_t, 64>> block(blocks);
  std::vector<uint64_t> line(blocks);
  Pulse pulse(context);
  for (int64_t word = 0; word < band.stride; ++word) {
    pulse(64);
    for (int64_t bit = 0, col = 64 * word; bit < 64; ++bit, ++col) {
      if (col >= frame.cols()) std::ranges::fill(line, 0);
      const Cell first = frame.to_board({band.first_row + (flipped ? band.rows - 1 : 0), col});
      if (col < frame.cols())
        layout.system->board.open_bits(first.row, {first.col, first.col + band.rows - 1}, line.data());
      for (int64_t i = 0; i < blocks; ++i) block[i][bit] = line[i];
    }
    std::ranges::for_each(block, transpose_block);
    for (int64_t i = 0; i < band.rows; ++i) {
      band.built[(flipped ? band.rows - 1 - i : i) * band.stride + word] = block[i / 64][i % 64];
    }
  }
}

// Drops the bits of a whole row that lie outside its span, so that the span's first column is bit 0.
void cut_to_span(uint64_t* words, Span span) {
  const int64_t size = (span.size() + 63) / 64;
  for (int64_t i = 0, from = span.lo >> 6; i < size; ++i)
    words[i] =
        static_cast<uint64_t>((Uint128{words[from + i + 1]} << 64 | words[from + i]) >> (span.lo & 63));
  if (size > 0) words[size - 1] &= UINT64_MAX >> (64 * size - span.size());
  words[size] = 0;
}

}  // namespace

void fill_bits(Band& band, const Layout& layout, bool whole_rows, Context& context) {
  const Frame& frame = layout.frame;
  const Board& board = layout.system->board;
  band.cols = {0, frame.cols() - 1};
  const bool plain = frame.keeps_rows() && board.closed.empty() && !board.is_shaped() &&
                     board.box.contains(frame.box().lo) && board.box.contains(frame.box().hi);
  const bool as_drawn = plain && frame.across().col > 0 && frame.box().span(1) == board.box.span(1);
  if (as_drawn && (board.stream || board.drawn)) {
    band.bits =
        board.stream ? band.streamed.row(0) : board.drawn->row(frame.to_board({band.first_row, 0}).row);
    band.stride = frame.down().row * BitGrid::stride_for(frame.cols());
    return;
  }
  int64_t widest = frame.cols();
  if (frame.has_spans(board) && !whole_rows) {
    band.spans.resize(band.rows);
    band.cols = {};
    widest = 0;
    for (int64_t row = 0; row < band.rows; ++row) {
      band.spans[row] = frame.row_span(board, band.first_row + row);
      band.cols = hull(band.cols, band.spans[row]);
      widest = std::max(widest, band.spans[row].size());
    }
  }
  const bool transposed = !frame.is_solid() && frame.down().row == 0;
  if (transposed) widest = frame.cols();
  // On a plain box all rows are alike, so one serves for all.
  const bool alike = plain && !board.drawn && !board.stream;
  const int64_t distinct_rows = alike ? 1 : band.rows;
  band.stride = BitGrid::stride_for(widest);
  if (const double bytes = BitGrid::bytes_for(distinct_rows, widest); bytes > band.lease.bytes()) {
    context.resize(band.lease, bytes, "a band of the board");
    band.built = Buffer<uint64_t>(distinct_rows * band.stride);
  }
  band.bits = band.built.data();
  if (transposed) build_transposed(band, layout, context);
  for (int64_t row = 0; row < distinct_rows; ++row) {
    if (!transposed) build_row(band, layout, row);
    if (transposed && !band.spans.empty())
      cut_to_span(band.built.data() + row * band.stride, band.spans[row]);
  }
  if (alike) band.stride = 0;
}

}  // namespace wc::sweep
