// Boards in any text form: drawn symbols, tables, nested lists and Moving AI maps.
#pragma once

#include <memory>

#include "io/input.hpp"
#include "io/read_options.hpp"
#include "model/bit_grid.hpp"

namespace wc::io {

/// The input's text must have been decoded.
std::shared_ptr<RowStream> open_text_board(Input input, const ReadOptions& options, InputFormat format);

bool looks_like_map(std::string_view head);

}  // namespace wc::io
