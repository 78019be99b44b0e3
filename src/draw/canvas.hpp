// The few shapes that a picture is made of, for SVG and PNG alike. Lengths are in pixels.
#pragma once

#include <cmath>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "io/output/heat.hpp"

namespace wc::draw {

using io::Colour;

inline constexpr Colour kPaper{255, 255, 255};
inline constexpr Colour kInk{24, 26, 32};
inline constexpr Colour kFaintInk{92, 98, 110};

struct Point {
  double x = 0;
  double y = 0;

  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend Point operator*(double times, Point a) { return {times * a.x, times * a.y}; }
  [[nodiscard]] double length() const { return std::sqrt(x * x + y * y); }
};

using Line = std::vector<Point>;

struct Bitmap {
  Bitmap(int64_t across, int64_t down) : width(across), height(down), pixels(across * down, kPaper) {}
  Colour& at(int64_t x, int64_t y) { return pixels[y * width + x]; }

  int64_t width;
  int64_t height;
  std::vector<Colour> pixels;
};

enum class Anchor { start, middle, end };

struct Lettering {
  double size = 12;
  Colour colour = kInk;
  Anchor anchor = Anchor::middle;
};

class Canvas {
 public:
  virtual ~Canvas() = default;

  virtual void box(Point corner, Point size, Colour colour) = 0;
  virtual void bitmap(Point corner, const Bitmap& bitmap) = 0;
  /// With round ends and joints, so a line of one point is a disc.
  virtual void stroke(const std::vector<Line>& lines, double width, Colour colour) = 0;
  /// `at` is half way up the digits.
  virtual void text(Point at, std::string_view text, Lettering lettering) = 0;
  /// The bytes of the file.
  virtual std::string finish() = 0;
};

std::unique_ptr<Canvas> svg_canvas(Point size, std::string_view title);
std::unique_ptr<Canvas> png_canvas(Point size);
std::string encode_png(const Bitmap& bitmap);

}  // namespace wc::draw
