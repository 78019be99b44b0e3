// What all pictures share: which pixels are open, and how squares of pixels become cells.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "base/context.hpp"
#include "model/bit_grid.hpp"

namespace wc::io {

/// How a ROS map tells free pixels from the others. A pixel that is not opaque is never free.
struct Occupancy {
  bool negate = false;
  double free_below = 0;
  double occupied_above = 1;
};

/// Samples as both Netpbm and PNG store them: grey or red, green, blue, then perhaps alpha; big-endian.
struct PixelFormat {
  int channels = 1;
  /// The brightest sample. Above 255, a sample takes two bytes.
  uint32_t most = 255;
  /// Eight pixels to a byte, the first in its highest bit.
  bool is_bits = false;

  [[nodiscard]] int64_t bytes() const { return channels * (most > 255 ? 2 : 1); }
  /// False if a sample is out of range.
  bool read(const uint8_t* pixel, std::array<uint32_t, 4>& samples) const {
    for (int i = 0; i < channels; ++i) {
      samples[i] = *pixel++;
      if (most > 255) samples[i] = samples[i] << 8 | *pixel++;
      if (samples[i] > most) return false;
    }
    return true;
  }
};

/// For pixels that are one byte each, the number of a colour: its red, green, blue and alpha up to 255.
using Palette = std::vector<std::array<uint32_t, 4>>;

/// `count` pixels of one row, in the columns first, first + step, ...
struct PixelRun {
  int64_t row = 0;
  int64_t count = 0;
  int64_t first = 0;
  int64_t step = 1;
};

/// Gets a picture from its decoder.
class PixelSink {
 public:
  virtual ~PixelSink() = default;

  [[nodiscard]] virtual bool takes_bits() const { return false; }
  /// Comes before any pixel is decoded, and throws if the picture would pass the memory cap.
  virtual void open(int64_t rows, int64_t cols, PixelFormat format, const Palette& palette) = 0;
  /// False if a sample is out of range.
  virtual bool take(const char* pixels, const PixelRun& run) = 0;
};

/// "the 640 x 480 pixels of a.png", for a message about memory.
std::string spell_pixels(int64_t rows, int64_t cols, const std::string& name);

struct Shading {
  bool invert = false;
  /// Without it, dark is closed.
  std::optional<Occupancy> occupancy{};

  /// `samples` has one for each channel.
  [[nodiscard]] bool is_open(const uint32_t* samples, PixelFormat format) const;
  [[nodiscard]] bool is_open_grey(uint32_t grey, uint32_t most) const { return is_open(&grey, {1, most}); }
};

/// Packs rows of pixels.
class PixelPacker {
 public:
  PixelPacker(const Shading& shading, PixelFormat format);
  PixelPacker(const Shading& shading, const Palette& palette);
  /// Writes a whole row of a BitGrid. False if a sample is out of range.
  bool pack(const char* pixels, int64_t cols, uint64_t* row) const;

 private:
  Shading shading_;
  PixelFormat format_;
  /// For one byte a pixel: 1 if open, 2 if out of range.
  std::array<uint8_t, 256> verdicts_{};
};

/// Makes each pixel a cell.
class CellCollector : public PixelSink {
 public:
  CellCollector(const Shading& shading, std::string name, Context& context)
      : shading_(shading), name_(std::move(name)), context_(context) {}

  [[nodiscard]] bool takes_bits() const override {
    return shading_.is_open_grey(0, 1) != shading_.is_open_grey(1, 1);
  }
  void open(int64_t rows, int64_t cols, PixelFormat format, const Palette& palette) override;
  bool take(const char* pixels, const PixelRun& run) override;
  BitGrid finish() && { return std::move(cells_); }

 private:
  Shading shading_;
  std::string name_;
  Context& context_;
  /// Unset for bits.
  std::optional<PixelPacker> packer_;
  Lease lease_;
  BitGrid cells_;
  BitGrid part_;
};

/// Makes every cell of a BitGrid's row open, or closed.
void fill_row(uint64_t* row, int64_t cols, bool open);

/// `--cell-size`: each square of pixels becomes the cell that most of them are.
BitGrid merge_pixels(const BitGrid& pixels, int64_t cell_size, const std::string& name, Context& context);

}  // namespace wc::io
