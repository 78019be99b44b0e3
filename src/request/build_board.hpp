#pragma once

#include "request/request.hpp"

namespace wc::request {

struct BoardAndOptions {
  /// It may be a stream.
  Board board;
  /// With their formulas worked out, and their cells zero-based.
  Options options;
};

BoardAndOptions build_board(const Request& request, Context& context);

}  // namespace wc::request
