// A picture in colour, at one byte a pixel. Mazes need it: their walls may be faint, and their ends are
// coloured.
#pragma once

#include <array>

#include "io/binary/picture.hpp"

namespace wc::io {

/// Red, green and blue, from 0 to 255.
using Shade = std::array<double, 3>;

struct ColourPicture {
  int64_t rows = 0;
  int64_t cols = 0;
  /// Row by row. Pixels of nearly one colour have one code.
  Buffer<uint8_t> codes{};
  /// For each code: its pixels, and their mean colour.
  std::array<int64_t, 256> counts{};
  std::array<Shade, 256> colours{};
  /// For each code: how often it starts along a row. Walls do so far more often than spots of the same area.
  std::array<int64_t, 256> runs{};
  Lease lease{};

  [[nodiscard]] const uint8_t* row(int64_t r) const { return codes.data() + r * cols; }
};

class ColourCollector : public PixelSink {
 public:
  /// Transparency is laid over white, or over black for a picture whose walls are light.
  ColourCollector(bool over_black, std::string name, Context& context);

  void open(int64_t rows, int64_t cols, PixelFormat format, const Palette& palette) override;
  bool take(const char* pixels, const PixelRun& run) override;
  ColourPicture finish() &&;

 private:
  /// Five bits each of red, green and blue.
  [[nodiscard]] uint16_t shade_of(const std::array<uint32_t, 4>& samples, PixelFormat format) const;

  bool over_black_;
  std::string name_;
  Context& context_;
  PixelFormat format_;
  ColourPicture picture_;
  /// For pixels of one byte, as far as they are in range.
  std::vector<uint16_t> shade_of_byte_;
  std::vector<uint8_t> code_of_shade_;
  std::vector<int64_t> shade_counts_;
};

/// Black for each closed cell, and white for each open one.
ColourPicture colours_of(const BitGrid& cells, Context& context);

}  // namespace wc::io
