// What all pictures share: which pixels are open, and how squares of pixels become cells.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "base/context.hpp"
#include "model/bit_grid.hpp"

namespace wc::io {

/// How a ROS map tells free pixels from the others.
struct Occupancy {
  bool negate = false;
  double free_below = 0;
  double occupied_above = 1;
  /// The mode `scale`: a pixel that is not opaque is unknown.
  bool needs_opaque = false;
};

/// Samples as both Netpbm and PNG store them: grey or red, green, blue, then perhaps alpha; big-endian.
struct PixelFormat {
  int channels = 1;
  /// The brightest sample. Above 255, a sample takes two bytes.
  uint32_t most = 255;

  [[nodiscard]] int64_t bytes() const { return channels * (most > 255 ? 2 : 1); }
};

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
  /// For pixels that are one byte each, the number of a colour: red, green, blue and alpha up to 255.
  PixelPacker(const Shading& shading, const std::vector<std::array<uint32_t, 4>>& palette);
  /// Writes a whole row of a BitGrid. False if a sample is out of range.
  bool pack(const char* pixels, int64_t cols, uint64_t* row) const;

 private:
  Shading shading_;
  PixelFormat format_;
  /// For one byte a pixel: 1 if open, 2 if out of range.
  std::array<uint8_t, 256> verdicts_{};
};

/// Makes every cell of a BitGrid's row open, or closed.
void fill_row(uint64_t* row, int64_t cols, bool open);

/// `--cell-size`: each square of pixels becomes the cell that most of them are.
BitGrid merge_pixels(const BitGrid& pixels, int64_t cell_size, const std::string& name, Context& context);
/// Warns if a picture is made of equal squares, since its owner may have meant those as the cells.
void suggest_cell_size(const BitGrid& pixels, const std::string& name, const Context& context);

}  // namespace wc::io
