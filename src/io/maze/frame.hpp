// Rewrites a table in a frame as the reader of tables takes it.
#pragma once

#include <string>
#include <string_view>

namespace wc::io {

/// The same lines, with +, - and | for box-drawing characters. Where each row of boxes is several lines high,
/// its first line gets the contents, and the others become rules.
std::string with_plain_frame(std::string_view text);

}  // namespace wc::io
