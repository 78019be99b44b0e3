// A few consecutive rows of a frame, as the sweeps take them.
#pragma once

#include <cstring>
#include <vector>

#include "engines/sweep/layout.hpp"

namespace wc::sweep {

/// A cell of a band. A goal adds its count to the answer's number `slot`.
struct Spot {
  int64_t row = 0;
  int64_t col = 0;
  int64_t slot = 0;

  friend auto operator<=>(const Spot&, const Spot&) = default;
};

struct Band {
  int64_t first_row = 0;
  int64_t rows = 0;
  /// The hull of the rows' spans.
  Span cols;
  /// Empty if every row has all the columns.
  std::vector<Span> spans;

  /// Bit 0 of a row is the first column of its span. A word of zeros follows the last.
  const uint64_t* bits = nullptr;
  int64_t stride = 0;

  /// Where routes begin and where they are counted, in order, with rows counted from the band's first.
  /// They may be closed. Neither lists a set that is every cell.
  std::vector<Spot> origins;
  std::vector<Spot> goals;
  /// A stream's first `S` has turned up here, so all that came from the default start is void.
  bool restarts = false;

  [[nodiscard]] Span span(int64_t row) const { return spans.empty() ? cols : spans[row]; }
  [[nodiscard]] const uint64_t* row_bits(int64_t row) const { return bits + row * stride; }

  /// The 32 cells from any column on. Rows past the band's are closed.
  [[nodiscard]] uint32_t bits_at(int64_t row, int64_t col) const {
    if (row >= rows) return 0;
    const Span own = span(row);
    const int64_t bit = col - own.lo;
    if (bit <= -32 || col > own.hi) return 0;
    if (bit < 0) return static_cast<uint32_t>(*row_bits(row) << -bit);
    uint64_t word = 0;
    std::memcpy(&word, reinterpret_cast<const uint8_t*>(row_bits(row)) + (bit >> 3), sizeof word);
    return static_cast<uint32_t>(word >> (bit & 7));
  }
  [[nodiscard]] bool is_open(const Spot& spot) const { return (bits_at(spot.row, spot.col) & 1) != 0; }

  /// What `bits` may point into.
  BitGrid streamed;
  Buffer<uint64_t> built;
  Lease lease;
};

/// Sets a band's spans and bits, given its rows. It reads only what is constant, so workers call it at once.
/// With `whole_rows` every row has all the columns, even on a shaped board.
void fill_bits(Band& band, const Layout& layout, bool whole_rows, Context& context);

}  // namespace wc::sweep
