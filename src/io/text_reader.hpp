// Picks the reader of a text: a maze drawn in lines, a table in a frame, or rows of cells.
#pragma once

#include "io/input.hpp"
#include "io/read_ahead.hpp"
#include "io/read_options.hpp"

namespace wc::io {

/// The input's text must have been decoded.
Board read_text(Input input, const ReadOptions& options, InputFormat format, Streaming streaming);

}  // namespace wc::io
