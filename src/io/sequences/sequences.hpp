// The strings that `align` compares: typed, or read from FASTA or plain files.
#pragma once

#include <string>
#include <vector>

#include "base/context.hpp"
#include "io/source.hpp"

namespace wc::io {

/// Strict UTF-8. `what` opens the message of an error.
std::u32string code_points_of(std::string_view text, std::string_view what);

/// The first `wanted` sequences, or fewer if there are fewer, with a warning if there are more. A plain file
/// is one sequence: its text without the line ends after it.
std::vector<std::u32string> read_sequences(const Source& source, size_t wanted, Context& context);

}  // namespace wc::io
