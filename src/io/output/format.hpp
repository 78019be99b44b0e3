#pragma once

#include <string_view>

namespace wc::io {

enum class Format { text, list, csv, npy, json };

/// For `--format`.
Format format_named(std::string_view name);
/// For `-o FILE`: by its ending, and text for any other.
Format format_of_path(std::string_view path);

}  // namespace wc::io
