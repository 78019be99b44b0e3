// Puts the parts of a picture in place: the caption, the board and the legend, from the top.
#pragma once

#include "draw/draw.hpp"
#include "draw/scene.hpp"

namespace wc::draw {

std::string paint(const Scene& scene, Kind kind, Context& context);

/// The board, the moves and the rules, in a line.
std::string caption_of(const Question& question, std::string_view moves);

}  // namespace wc::draw
