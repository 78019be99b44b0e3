#include "io/binary/scaled.hpp"

#include <bit>
#include <numeric>

namespace wc::io {
namespace {

// Smaller squares also arise by chance, unless the picture has many corners.
constexpr int64_t kLeastSureSquare = 4;
constexpr int64_t kCornersPastChance = 16;
// At a pixel to a cell, random walls run 1.3 cells from corner to corner, and a maze's run 3.
constexpr double kLeastScaledEdge = 2.9;
constexpr double kMostShareOfNarrowWays = 0.05;
constexpr int64_t kLeastScaledSide = 16;
constexpr int64_t kMostRowsSampled = 4096;

// The side of the largest equal squares that tile the picture.
int64_t side_of_squares(const BitGrid& pixels) {
  int64_t size = std::gcd(pixels.rows(), pixels.cols());
  for (int64_t r = 0; r < pixels.rows() && size > 1; ++r) {
    if (r > 0 && std::equal(pixels.row(r - 1), pixels.row(r), pixels.row(r))) continue;
    size = std::gcd(size, r);
    for (int64_t c = 1; c < pixels.cols() && size > 1; ++c) {
      if (pixels.is_open(r, c) != pixels.is_open(r, c - 1)) size = std::gcd(size, c);
    }
  }
  return size;
}

/// Of the boundary between open and closed pixels.
struct Outline {
  int64_t length = 0;
  int64_t corners = 0;
  /// Open pixels between two closed ones.
  int64_t narrow_ways = 0;
};

Outline outline_of(const BitGrid& pixels) {
  Outline outline;
  const int64_t step = pixels.rows() / kMostRowsSampled / 2 * 2 + 1;
  for (int64_t r = 1; r + 1 < pixels.rows(); r += step) {
    for (int64_t first = 1; first + 1 < pixels.cols(); first += 64) {
      const uint64_t inside = ~uint64_t{0} >> std::max<int64_t>(0, first + 65 - pixels.cols());
      const auto bits = [&](int64_t down, int64_t right) {
        return bits_from(pixels.row(r + down), first + right) & inside;
      };
      const uint64_t here = bits(0, 0);
      outline.length += std::popcount(here ^ bits(0, 1)) + std::popcount(here ^ bits(1, 0));
      outline.corners += std::popcount((here ^ bits(0, 1) ^ bits(1, 0) ^ bits(1, 1)) |
                                       ((here ^ bits(0, 1)) & (here ^ bits(1, 0))));
      outline.narrow_ways += std::popcount(here & ~((bits(0, -1) | bits(0, 1)) & (bits(-1, 0) | bits(1, 0))));
    }
  }
  return outline;
}

}  // namespace

void warn_if_scaled(const BitGrid& pixels, const std::string& name, const Context& context) {
  if (!context.control().warn) return;
  const Outline outline = outline_of(pixels);
  if (outline.length == 0) return;
  const int64_t square = side_of_squares(pixels);
  if (square >= kLeastSureSquare || (square > 1 && outline.corners >= kCornersPastChance)) {
    return context.warn(
        fmt::format("{0} is made of squares of {1} pixels, and each pixel is read as a cell; for one cell a "
                    "square, add --cell-size {1}, or for a maze of rooms, --input-format maze",
                    name, square));
  }
  const auto length = static_cast<double>(outline.length);
  if (std::min(pixels.rows(), pixels.cols()) < kLeastScaledSide ||
      length < kLeastScaledEdge * static_cast<double>(outline.corners) ||
      static_cast<double>(outline.narrow_ways) > kMostShareOfNarrowWays * length)
    return;
  context.warn(fmt::format(
      "{} looks scaled, and each of its {} x {} pixels is read as a cell, the margin too; for a maze add "
      "--input-format maze, for squares of N pixels --cell-size N, or to confirm this --cell-size 1",
      name, pixels.cols(), pixels.rows()));
}

}  // namespace wc::io
