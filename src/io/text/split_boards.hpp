// `--each`: cuts a text of several boards into one text for each.
#pragma once

#include <functional>

#include "base/context.hpp"
#include "io/read_options.hpp"
#include "io/source.hpp"

namespace wc::io {

/// The boards are parted by empty lines, or each is under its size line, and their number may come first.
/// The whole text is checked before `take` gets the first.
void split_boards(const Source& source, const ReadOptions& options, Context& context,
                  const std::function<void(const Source& part)>& take);

}  // namespace wc::io
