#include "draw/marks.hpp"

namespace wc::draw {

void paint_badge(Canvas& canvas, Point centre, double radius, Badge badge) {
  const Colour ground = badge == Badge::start ? kPaper : badge == Badge::end ? kInk : Colour{255, 214, 102};
  const Colour ink = io::ink_on(ground);
  canvas.stroke({{centre}}, 2 * radius, ink);
  canvas.stroke({{centre}}, 1.7 * radius, ground);
  canvas.text(centre, badge == Badge::start ? "S" : badge == Badge::end ? "E" : "V", {1.3 * radius, ink});
}

void paint_lines(Canvas& canvas, const std::vector<Line>& lines, double width, Colour colour) {
  canvas.stroke(lines, 1.3 * width + 1.6, kPaper);
  canvas.stroke(lines, width, colour);
}

void append_arrow(std::vector<Line>& lines, Point from, Point to, double head) {
  const Point back = (head / (from - to).length()) * (from - to);
  const Point aside = 0.7 * Point{-back.y, back.x};
  lines.push_back({from, to});
  lines.push_back({to + back + aside, to, to + back - aside});
}

std::string spell_heat(io::Heat heat) {
  if (heat > -3.0001 && heat < 2.9995) return fmt::format("{:.3g}", std::pow(10, heat));
  if (heat > 0 && heat < 6) return fmt::format("{:.0f}", std::pow(10, heat));
  // Past this the logarithm's fraction is lost to rounding.
  if (std::abs(heat) > 1e12) return fmt::format("1e{:.0f}", heat);
  // A mantissa of 9.95 or more would print as 10.0.
  const double exponent = std::floor(heat - std::log10(0.995));
  return fmt::format("{:.1f}e{:.0f}", std::pow(10, heat - exponent), exponent);
}

}  // namespace wc::draw
