#pragma once

#include "base/context.hpp"
#include "io/output/output.hpp"

namespace wc::io {

/// Writes the digits of a count. A huge one is charged to the cap and spelled in pieces, between which the
/// timeout and Ctrl-C are heard.
void write_decimal(Output& output, const Integer& count, Context& context);

}  // namespace wc::io
