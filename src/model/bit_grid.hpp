// A drawn board at one bit a cell, and the stream that delivers a large one a band of rows at a time.
#pragma once

#include <optional>
#include <vector>

#include "base/buffer.hpp"
#include "model/geometry.hpp"

namespace wc {

/// Column c of a row is bit c % 64 of word c / 64, and 1 means open. The bits past the last column are 0,
/// and they fill at least one whole word, so a kernel may read 8 bytes from any column.
class BitGrid {
 public:
  BitGrid() = default;
  /// Every cell closed.
  BitGrid(int64_t rows, int64_t cols) : cols_(cols) { resize_rows(rows); }

  static int64_t stride_for(int64_t cols) { return (cols + 63) / 64 + 1; }
  static double bytes_for(int64_t rows, int64_t cols) {
    return 8.0 * static_cast<double>(rows) * static_cast<double>(stride_for(cols));
  }

  [[nodiscard]] int64_t rows() const { return rows_; }
  [[nodiscard]] int64_t cols() const { return cols_; }
  /// In words.
  [[nodiscard]] int64_t stride() const { return stride_for(cols_); }
  [[nodiscard]] const uint64_t* row(int64_t r) const { return words_.data() + r * stride(); }
  [[nodiscard]] uint64_t* row(int64_t r) { return words_.data() + r * stride(); }

  [[nodiscard]] bool is_open(int64_t r, int64_t c) const { return (row(r)[c >> 6] >> (c & 63) & 1) != 0; }
  void set_open(int64_t r, int64_t c, bool open) {
    uint64_t& word = row(r)[c >> 6];
    word = (word & ~(uint64_t{1} << (c & 63))) | uint64_t{open} << (c & 63);
  }
  void reserve_rows(int64_t rows) { words_.reserve(rows * stride()); }
  /// New rows are closed.
  void resize_rows(int64_t rows) {
    const size_t kept = words_.size();
    words_.resize(rows * stride());
    if (words_.size() > kept) std::fill(words_.data() + kept, words_.data() + words_.size(), 0);
    rows_ = rows;
  }
  friend bool operator==(const BitGrid&, const BitGrid&) = default;

 private:
  int64_t rows_ = 0;
  int64_t cols_ = 0;
  Buffer<uint64_t> words_;
};

/// The 64 bits of a row from column `first` on, where -64 < first < the row's width.
inline uint64_t bits_from(const uint64_t* row, int64_t first) {
  if (first < 0) return row[0] << -first;
  const int shift = static_cast<int>(first & 63);
  return row[first >> 6] >> shift | row[(first >> 6) + 1] << 1 << (63 - shift);
}

/// The cells drawn as `S` and `E`, row by row.
struct Marks {
  std::vector<Cell> starts;
  std::vector<Cell> ends;
};

/// A drawn board that can be read once, from the top.
class RowStream {
 public:
  virtual ~RowStream() = default;

  [[nodiscard]] virtual int64_t cols() const = 0;
  /// Given only by a format that states its height and has no marks.
  [[nodiscard]] virtual std::optional<int64_t> rows() const = 0;
  /// The share that has been read, or 0 if the length is unknown.
  [[nodiscard]] virtual double share_read() const = 0;
  /// Whether the rows so far are drawn in 0 and 1.
  [[nodiscard]] virtual bool is_in_digits() const { return false; }
  /// Overwrites the rows first, first + 1, ... of `band` with up to `count` rows, and appends their marks
  /// in board coordinates. It returns fewer than `count` only at the end, having checked that the input
  /// ends well. Any one thread at a time may call it.
  virtual int64_t read(BitGrid& band, int64_t first, int64_t count, Marks& marks) = 0;
};

}  // namespace wc
