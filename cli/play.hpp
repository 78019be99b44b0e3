#pragma once

#include "io/output/output.hpp"
#include "request/request.hpp"

namespace wc::cli {

/// Replaces this process with the playground's server, which lies beside the command or in libexec.
void play(const request::Request& request, io::Output& output, Context& context);

}  // namespace wc::cli
