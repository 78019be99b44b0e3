#include "engines/sweep/band_masks.hpp"

namespace wc::sweep {
namespace {

// The frame's row is one of the board's, so its letters lie side by side.
void fill_upright_row(const Mask& mask, Cell first, int64_t count, uint64_t* out,
                      std::vector<uint64_t>& spare, Simd simd) {
  const Box& box = mask.letters->box;
  const Cell read = first + mask.shift;
  const Span part = overlap({read.col, read.col + count - 1}, box.span(1));
  if (part.empty() || !box.span(0).contains(read.row)) return;
  const uint8_t* const bytes = &mask.letters->bytes[box.index({read.row, part.lo})];
  const int64_t skipped = part.lo - read.col;
  if (skipped == 0) return find_members(simd, mask.allowed, bytes, part.size(), out);
  spare.assign(BitGrid::stride_for(part.size()), 0);
  find_members(simd, mask.allowed, bytes, part.size(), spare.data());
  for (int64_t word = skipped / 64; 64 * word < skipped + part.size(); ++word)
    out[word] = bits_from(spare.data(), 64 * word - skipped);
}

void shape_like(Band& masked, const Band& band, Context& context) {
  masked.first_row = band.first_row;
  masked.rows = band.rows;
  masked.cols = band.cols;
  masked.spans = band.spans;
  int64_t widest = 0;
  for (int64_t row = 0; row < band.rows; ++row) widest = std::max(widest, band.span(row).size());
  masked.stride = BitGrid::stride_for(widest);
  context.resize(masked.lease, std::max(masked.lease.bytes(), BitGrid::bytes_for(band.rows, widest)),
                 "a band of the masks");
  masked.built.resize(band.rows * masked.stride);
  masked.bits = masked.built.data();
}

}  // namespace

void fill_gate_bits(Band& gate, const Band& band, const WallMask& walls, Cell shift, const Frame& frame,
                    Context& context) {
  shape_like(gate, band, context);
  for (int64_t row = 0; row < band.rows; ++row) {
    const Span span = band.span(row);
    uint64_t* const out = gate.built.data() + row * gate.stride;
    std::fill(std::copy_n(band.row_bits(row), (span.size() + 63) / 64, out), out + gate.stride, 0);
    walls.clear_blocked(frame.to_board({band.first_row + row, span.lo}) + shift, span.size(), out);
  }
}

void fill_mask_bits(Band& masked, const Band& band, const Mask& mask, const Frame& frame, Context& context) {
  shape_like(masked, band, context);
  std::ranges::fill(masked.built, 0);
  std::vector<uint64_t> spare;
  for (int64_t row = 0; row < band.rows; ++row) {
    const Span span = band.span(row);
    const Cell first = frame.to_board({band.first_row + row, span.lo});
    uint64_t* const out = masked.built.data() + row * masked.stride;
    if (frame.across() == Cell{0, 1}) {
      if (mask.letters != nullptr) {
        fill_upright_row(mask, first, span.size(), out, spare, context.simd());
      } else {
        std::fill_n(out, span.size() / 64, UINT64_MAX);
        out[span.size() / 64] = (uint64_t{1} << span.size() % 64) - 1;
      }
      if (mask.walls != nullptr) mask.walls->clear_blocked(first + mask.walls_shift, span.size(), out);
      continue;
    }
    for (int64_t i = 0; i < span.size(); ++i)
      out[i >> 6] |= uint64_t{mask.holds(first + i * frame.across())} << (i & 63);
  }
}

}  // namespace wc::sweep
