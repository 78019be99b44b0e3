// Names the bytes that a reader is to read.
#pragma once

#include <optional>
#include <string>

namespace wc::io {

/// Where bytes come from: a file, standard input (the path "-"), or text in memory.
struct Source {
  /// The path, or what messages call the text.
  std::string name;
  std::optional<std::string> text{};
};

}  // namespace wc::io
