// `count --scenarios`: one board, and many pairs of ends.
#pragma once

#include "io/output/output.hpp"
#include "request/request.hpp"

namespace wc::request {

/// Writes the counts in the file's order, and warns where a shortest length is not the file's.
void respond_to_scenarios(const Request& request, io::Output& output, Context& context);

}  // namespace wc::request
