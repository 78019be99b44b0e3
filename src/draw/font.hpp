// A small font of pen strokes, so that a PNG needs no font on the machine. Every letter is as wide as
// in the usual monospaced fonts, so one layout serves SVG too.
#pragma once

#include "draw/canvas.hpp"

namespace wc::draw {

double text_width(std::string_view text, double size);
/// `start` is at the left, half way up the digits. A letter that the font lacks leaves a gap.
std::vector<Line> strokes_of(std::string_view text, Point start, double size);

}  // namespace wc::draw
