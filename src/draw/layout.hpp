// Puts the parts of a picture in place: the caption, the board and the legend, from the top.
#pragma once

#include "draw/draw.hpp"
#include "draw/scene.hpp"

namespace wc::draw {

std::string paint(const Scene& scene, Kind kind, Context& context);

}  // namespace wc::draw
