// Names the bytes that a reader is to read.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace wc::io {

/// Where bytes come from: a file, standard input (the path "-"), or text in memory.
struct Source {
  /// The path, or what messages call the text.
  std::string name;
  std::optional<std::string> text{};
  /// For a part of a file: the lines that come before it, so that messages can number its own.
  std::int64_t lines_before = 0;
};

}  // namespace wc::io
