// Tells when a picture that is read a pixel to a cell was probably not meant so.
#pragma once

#include <string>

#include "base/context.hpp"
#include "model/bit_grid.hpp"

namespace wc::io {

/// Warns if the picture is made of equal squares, or of long straight edges with no narrow way between them.
void warn_if_scaled(const BitGrid& pixels, const std::string& name, const Context& context);

}  // namespace wc::io
