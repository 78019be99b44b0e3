// An integer for each cell of a board.
#pragma once

#include <vector>

#include "base/buffer.hpp"
#include "model/geometry.hpp"

namespace wc {

/// Row by row.
struct IntegerTable {
  int64_t rows = 0;
  int64_t cols = 0;
  std::vector<int64_t> values;
};

/// Costs from 0 to 255 are the usual case, and take one byte each.
class Costs {
 public:
  explicit Costs(IntegerTable table);
  Costs(int64_t rows, int64_t cols, Buffer<uint8_t> bytes);

  [[nodiscard]] int64_t rows() const { return rows_; }
  [[nodiscard]] int64_t cols() const { return cols_; }
  [[nodiscard]] int64_t size() const { return rows_ * cols_; }
  /// The index is row * cols + col.
  [[nodiscard]] int64_t at(int64_t index) const { return wide_.empty() ? narrow_[index] : wide_[index]; }

  /// Null unless each cost takes one byte.
  [[nodiscard]] const uint8_t* narrow() const { return wide_.empty() ? narrow_.data() : nullptr; }

  /// From the least cost to the greatest.
  [[nodiscard]] Span range() const { return range_; }
  /// The sum of the positive costs.
  [[nodiscard]] Int128 gains() const { return gains_; }
  [[nodiscard]] double bytes() const {
    return static_cast<double>(narrow_.size() + wide_.size() * sizeof(int64_t));
  }

 private:
  int64_t rows_;
  int64_t cols_;
  Buffer<uint8_t> narrow_;
  std::vector<int64_t> wide_;
  Span range_{0, 0};
  Int128 gains_ = 0;
};

}  // namespace wc
