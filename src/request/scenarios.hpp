// `count --scenarios`: one board, and many pairs of ends.
#pragma once

#include "io/output/output.hpp"
#include "request/request.hpp"

namespace wc::request {

/// In the file's order. Warns where a shortest length is not the file's.
std::vector<Answer> answer_scenarios(const Request& request, Context& context);

void respond_to_scenarios(const Request& request, io::Output& output, Context& context);

}  // namespace wc::request
