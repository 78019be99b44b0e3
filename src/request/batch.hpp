#pragma once

#include "base/context.hpp"
#include "io/output/output.hpp"
#include "io/source.hpp"

namespace wc::request {

/// Writes one reply for each line of requests that is not blank, in order, and flushes it. The context's
/// threads and memory are shared among the requests; `timeout` is for each.
void run_batch(const io::Source& requests, std::optional<double> timeout, io::Output& output,
               Context& context);

}  // namespace wc::request
