#pragma once

#include "request/request.hpp"

namespace wc::request {

/// Reads the request's files and puts its board together. A large drawing may still be a stream.
Board build_board(const Request& request, Context& context);

/// The request's options, with their cells made zero-based.
Options zero_based_options(const Request& request, const Board& board);

}  // namespace wc::request
