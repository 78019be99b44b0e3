// The marks that stand both on the board and in the legend.
#pragma once

#include "draw/canvas.hpp"

namespace wc::draw {

/// Stripes tell infinite cells from every colour of the scale, whatever colours the reader sees.
inline constexpr Colour kInfiniteStripe{255, 205, 184};
inline constexpr Colour kRouteColour{235, 45, 85};
inline constexpr Colour kCycleColour{165, 15, 21};

enum class Badge { start, end, via };

void paint_badge(Canvas& canvas, Point centre, double radius, Badge badge);
/// With a white edge, so that they show on any ground.
void paint_lines(Canvas& canvas, const std::vector<Line>& lines, double width, Colour colour);
void append_arrow(std::vector<Line>& lines, Point from, Point to, double head);

/// Like 252, 184756 or 1.4e11, from its decimal logarithm.
std::string spell_heat(io::Heat heat);

}  // namespace wc::draw
