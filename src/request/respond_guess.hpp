// `guess`: the recurrence of a sequence, or more of its terms.
#pragma once

#include "io/output/output.hpp"
#include "request/request.hpp"

namespace wc::request {

void respond_guess(const Request& request, io::Output& output, Context& context);

}  // namespace wc::request
