// PBM, PGM and PPM pictures, plain (P1 to P3) and raw (P4 to P6).
#pragma once

#include <memory>

#include "io/binary/picture.hpp"
#include "io/input.hpp"

namespace wc::io {

bool looks_like_netpbm(std::string_view head);
std::shared_ptr<RowStream> open_netpbm(Input input, const Shading& shading);
void decode_netpbm(Input input, PixelSink& sink);

}  // namespace wc::io
