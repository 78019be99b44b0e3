// Reads `--values`: a table of numbers in any form that costs take, or rows of symbols.
#pragma once

#include "io/read_options.hpp"
#include "io/source.hpp"
#include "model/board.hpp"

namespace wc::io {

/// The box of the values' board, if it is known, settles what would be ambiguous.
CellValues read_values(const Source& source, const ReadOptions& options, Context& context,
                       const Box& board = {});

}  // namespace wc::io
