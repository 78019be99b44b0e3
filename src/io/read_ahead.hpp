// Every text and Netpbm board is opened as a stream. This reads it until it ends, or proves to be large.
#pragma once

#include <memory>

#include "model/board.hpp"

namespace wc::io {

enum class Streaming {
  never,
  when_large,
  /// The stream's height can be trusted, so a large board needs no reading ahead.
  by_stated_height
};

/// A drawn board, or one whose stream starts again from the top.
Board read_ahead(std::shared_ptr<RowStream> stream, Streaming streaming, Context& context);

}  // namespace wc::io
