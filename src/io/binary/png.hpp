// PNG pictures of every colour type and depth, through libpng.
#pragma once

#include "io/binary/picture.hpp"
#include "io/input.hpp"

namespace wc::io {

inline bool looks_like_png(std::string_view head) { return head.starts_with("\x89PNG"); }
void decode_png(Input& input, PixelSink& sink);

}  // namespace wc::io
