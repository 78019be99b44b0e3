// Paints the board: its tiles, and the numbers, arrows, routes and ends on them.
#pragma once

#include "draw/scene.hpp"

namespace wc::draw {

struct Placing {
  Point corner;
  /// Whole numbers of pixels. A tile is square, unless that would leave a long board too thin to see.
  Point tile;
  double em;
};

/// The room that the row numbers need on the left.
double row_label_width(const Question& question, double em);
void paint_board(Canvas& canvas, const Scene& scene, Placing placing, Context& context);

}  // namespace wc::draw
