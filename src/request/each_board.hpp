// `count --each`: one count for each board of a file.
#pragma once

#include "io/output/output.hpp"
#include "request/request.hpp"

namespace wc::request {

std::vector<Answer> answer_each_board(const Request& request, Context& context);

/// One answer a line, or one array in the formats `list` and `npy`. Nothing is written if a board is refused.
void respond_for_each_board(const Request& request, io::Output& output, Context& context);

/// For a JSON request, whose reply is one line: {"each": [...]}, with the reply for each board.
void respond_for_each_board_in_one_line(const Request& request, io::Output& output, Context& context);

}  // namespace wc::request
