// Turns a band's rows of bits into the wavefront's masks: one lane a row, each row shifted by its skew.
#pragma once

#include <algorithm>
#include <cstring>
#include <vector>

#include "engines/sweep/band.hpp"
#include "engines/sweep/wavefront_kernel.hpp"

namespace wc::sweep {

template <class T>
class WaveMasks {
 public:
  WaveMasks(int64_t height, int64_t lanes, int64_t skew, Simd simd)
      : skew_(skew),
        simd_(simd),
        rows_(height),
        first_bytes_(height),
        words_(4 * height),
        offsets_(height),
        masks_(kMasksAtOnce * height) {
    for (int64_t lane = 0, row = 0; lane < lanes; ++lane) {
      for (int64_t place = lane; place < height; place += lanes) rows_[place].row = row++;
    }
  }

  /// The band's row that lines keep at this place.
  [[nodiscard]] int64_t row_at(int64_t place) const { return rows_[place].row; }

  /// Returns the steps at which some row is inside its span and the cone.
  Span start(const Band& band, const Cone& cone) {
    band_ = &band;
    made_ = {};
    Span steps;
    for (size_t place = 0; place < rows_.size(); ++place) {
      Row& row = rows_[place];
      const Span cols = row.row < band.rows ? band.span(row.row) : Span{};
      const Span own{cols.lo + skew_ * row.row, cols.hi + skew_ * row.row};
      const Span live = overlap(cols, cone.cols(band.first_row + row.row));
      if (!live.empty()) steps = hull(steps, {live.lo + skew_ * row.row, live.hi + skew_ * row.row});
      const int64_t row_byte = 8 * row.row * band.stride;
      first_bytes_[place] = row_byte + (-own.lo >> 3);
      row.readable = {row_byte, row_byte + 8 * BitGrid::stride_for(cols.size()) - 16};
      offsets_[place] = -own.lo & 7;
      // A row's last word of zeros keeps a copy of 16 bytes inside it.
      row.copied = {own.lo, own.hi - 64};
      row.touched = own.empty() ? own : Span{own.lo - kMasksAtOnce * kStepsPerMask, own.hi};
      all_copied_ = place == 0 ? row.copied : overlap(all_copied_, row.copied);
    }
    return steps;
  }

  /// `first` is a multiple of 32, and rises from call to call.
  const T* at(int64_t first) {
    if (!made_.contains(first)) {
      gather(first);
      make_masks(simd_, words_.data(), offsets_.data(), std::ssize(rows_), masks_.data());
      made_ = {first, first + kMasksAtOnce * kStepsPerMask - 1};
    }
    return masks_.data() + (first - made_.lo) / kStepsPerMask * std::ssize(rows_);
  }

 private:
  struct Row {
    int64_t row = 0;
    /// The bytes from which 16 lie inside the row.
    Span readable;
    /// The first steps for which its bytes can be copied as they are; and for which any is not zero.
    Span copied;
    Span touched;
  };

  void gather(int64_t first) {
    if (all_copied_.contains(first)) return copy_all(first / 8);
    const auto* const bytes = reinterpret_cast<const uint8_t*>(band_->bits);
    for (size_t place = 0; place < rows_.size(); ++place) {
      const Row& row = rows_[place];
      uint32_t* const words = &words_[4 * place];
      if (row.copied.contains(first)) {
        std::memcpy(words, bytes + (first_bytes_[place] + first / 8), 16);
      } else if (row.touched.contains(first)) {
        const int64_t wanted = first_bytes_[place] + first / 8;
        const int64_t nearest = std::clamp(wanted, row.readable.lo, row.readable.hi);
        Uint128 bits = 0;
        std::memcpy(&bits, bytes + nearest, 16);
        bits = wanted < nearest ? bits << 8 * (nearest - wanted) : bits >> 8 * (wanted - nearest);
        std::memcpy(words, &bits, 16);
      } else {
        std::memset(words, 0, 16);
      }
    }
  }

  void copy_all(int64_t advance) {
    const auto* const bytes = reinterpret_cast<const uint8_t*>(band_->bits);
    const int64_t* const first_bytes = first_bytes_.data();
    uint32_t* const words = words_.data();
    const int64_t height = std::ssize(rows_);
#pragma GCC unroll 8
    for (int64_t place = 0; place < height; ++place) {
      std::memcpy(words + 4 * place, bytes + (first_bytes[place] + advance), 16);
    }
    // The rows are more streams than the processor follows. A cache line lasts five turns.
    for (int64_t place = turn_++ % 4; place < height; place += 4) {
      __builtin_prefetch(bytes + (first_bytes[place] + advance + 80));
    }
  }

  int64_t skew_;
  Simd simd_;
  const Band* band_ = nullptr;
  std::vector<Row> rows_;
  /// For each row, the byte that step 0 would read.
  std::vector<int64_t> first_bytes_;
  Span all_copied_;
  Span made_;
  int64_t turn_ = 0;
  Buffer<uint32_t> words_;
  Buffer<uint32_t> offsets_;
  Buffer<T> masks_;
};

}  // namespace wc::sweep
