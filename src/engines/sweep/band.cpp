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

void build_row(Band& band, const Layout& layout, int64_t row) {
  const Frame& frame = layout.frame;
  const Board& board = layout.system->board;
  const Span span = band.span(row);
  const int64_t words = (span.size() + 63) / 64;
  uint64_t* out = band.built.data() + row * band.stride;
  out[words] = 0;
  if (span.empty()) return;
  if (!band.spans.empty() && board.is_open_within_spans()) {
    std::memset(out, 0xff, words * sizeof(uint64_t));
    out[words - 1] >>= 64 * words - span.size();
    return;
  }
  const Cell first = frame.to_board({band.first_row + row, span.lo});
  if (board.stream) return board.open_bits(first.row, span, band.streamed.row(row), out);
  if (!frame.flips_cols) return board.open_bits(first.row, {first.col, first.col + span.size() - 1}, out);
  board.open_bits(first.row, {first.col - 64 * words + 1, first.col}, out);
  std::reverse(out, out + words);
  std::transform(out, out + words, out, reversed_word);
  out[words - 1] &= ~uint64_t{0} >> (64 * words - span.size());
}

// The band's rows are columns of the board, so 64 of the board's rows give one word of each.
void build_transposed(Band& band, const Layout& layout, Context& context) {
  const Frame& frame = layout.frame;
  const int64_t near = frame.to_board({band.first_row, 0}).col;
  const int64_t far = frame.to_board({band.first_row + band.rows - 1, 0}).col;
  const int64_t blocks = (band.rows + 63) / 64;
  std::vector<std::array<uint64_t, 64>> block(blocks);
  std::vector<uint64_t> line(blocks);
  Pulse pulse(context);
  for (int64_t word = 0; word < band.stride; ++word) {
    pulse(64);
    for (int64_t bit = 0, col = 64 * word; bit < 64; ++bit, ++col) {
      if (col >= frame.cols()) std::ranges::fill(line, 0);
      if (col < frame.cols())
        layout.system->board.open_bits(frame.to_board({0, col}).row,
                                         {std::min(near, far), std::max(near, far)}, line.data());
      for (int64_t i = 0; i < blocks; ++i) block[i][bit] = line[i];
    }
    std::ranges::for_each(block, transpose_block);
    for (int64_t i = 0; i < band.rows; ++i) {
      band.built[(frame.flips_rows ? band.rows - 1 - i : i) * band.stride + word] = block[i / 64][i % 64];
    }
  }
}

}  // namespace

void fill_bits(Band& band, const Layout& layout, bool whole_rows, Context& context) {
  const Frame& frame = layout.frame;
  const Board& board = layout.system->board;
  band.cols = {0, frame.cols() - 1};
  const bool plain = !frame.transposed && board.closed.empty() && !board.is_shaped() &&
                     board.box.contains(frame.box.lo) && board.box.contains(frame.box.hi);
  const bool as_drawn = plain && !frame.flips_cols && frame.box.span(1) == board.box.span(1);
  if (as_drawn && (board.stream || board.drawn)) {
    band.bits =
        board.stream ? band.streamed.row(0) : board.drawn->row(frame.to_board({band.first_row, 0}).row);
    band.stride = (frame.flips_rows ? -1 : 1) * BitGrid::stride_for(frame.cols());
    return;
  }
  int64_t widest = frame.cols();
  if (board.is_shaped() && !frame.transposed && !whole_rows) {
    band.spans.resize(band.rows);
    band.cols = {};
    widest = 0;
    for (int64_t row = 0; row < band.rows; ++row) {
      band.spans[row] = frame.row_span(board, band.first_row + row);
      band.cols = hull(band.cols, band.spans[row]);
      widest = std::max(widest, band.spans[row].size());
    }
  }
  // On a plain box all rows are alike, so one serves for all.
  const bool alike = plain && !board.drawn && !board.stream;
  const int64_t distinct_rows = alike ? 1 : band.rows;
  band.stride = BitGrid::stride_for(widest);
  if (const double bytes = BitGrid::bytes_for(distinct_rows, widest); bytes > band.lease.bytes()) {
    context.resize(band.lease, bytes, "a band of the board");
    band.built = Buffer<uint64_t>(distinct_rows * band.stride);
  }
  band.bits = band.built.data();
  if (frame.transposed) return build_transposed(band, layout, context);
  for (int64_t row = 0; row < distinct_rows; ++row) build_row(band, layout, row);
  if (alike) band.stride = 0;
}

}  // namespace wc::sweep
