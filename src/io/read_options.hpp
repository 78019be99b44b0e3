// The flags that say how to read a file, and the formats that `--input-format` names.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace wc::io {

/// No side of a drawn board is longer. It is also the limit of PNG.
inline constexpr std::int64_t kLongestDrawnSide = 2'147'483'647;

struct ReadOptions {
  /// `--open` and `--wall`: symbols, in UTF-8.
  std::string open{};
  std::string wall{};
  /// `--start-symbol` and `--end-symbol`, in place of S and E.
  std::string start_symbol{};
  std::string end_symbol{};
  bool invert = false;
  /// `--input-format`; empty to tell it from the content.
  std::string input_format{};
  std::optional<std::int64_t> cell_size{};
  bool one_based = false;
  /// `--each`: the file holds several boards.
  bool each = false;
};

/// `judge` is text or a table whose first line gives the size. `stb` is BMP, GIF or JPEG. `framed` has no
/// name: it is a table with a line round each cell.
enum class InputFormat { unknown, text, table, framed, judge, list, npy, netpbm, png, stb, map, ros, maze };

/// `unknown` if none is named.
InputFormat named_format(const ReadOptions& options);
/// The same for the files that go with a board, to which `maze` means nothing.
InputFormat named_format_of_tables(const ReadOptions& options);

}  // namespace wc::io
