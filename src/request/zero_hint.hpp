// Says why a count is 0, where the user has probably not meant the reason.
#pragma once

#include "request/request.hpp"

namespace wc::request {

/// Warns if the answer is a count of 0 because an end is closed, or because the moves cannot reach it. A hint
/// states only what has been proved on the board, since a residue of 0 proves nothing. True if it warned.
bool hint_at_zero(const Request& request, const Question& question, const Answer& answer, Context& context,
                  std::string_view lead = {});

}  // namespace wc::request
