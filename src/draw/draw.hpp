// An atlas as a heat map.
#pragma once

#include <string>

#include "model/question.hpp"

namespace wc::draw {

enum class Kind { svg, png };

/// By the ending of a file's name, or SVG for no file. Throws for any other ending.
Kind kind_of_path(std::string_view path);

/// The bytes of the file. The board is no stream. `options.sample` routes are laid over the atlas.
std::string picture(const Board& board, const Options& options, Kind kind, Context& context);

}  // namespace wc::draw
