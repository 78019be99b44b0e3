// Reads boards, and the lists that go with them. The format is told from the content.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/context.hpp"
#include "io/source.hpp"
#include "model/board.hpp"

namespace wc::io {

struct ReadOptions {
  /// `--open` and `--wall`: symbols, in UTF-8.
  std::string open{};
  std::string wall{};
  bool invert = false;
  /// `--input-format`; empty to tell it from the content.
  std::string input_format{};
  std::optional<int64_t> cell_size{};
  bool one_based = false;
};

/// A large text or PBM board comes back as a stream, which must not outlive the context.
Board read_board(const Source& source, const ReadOptions& options, Context& context);
Costs read_costs(const Source& source, const ReadOptions& options, Context& context);
/// `--closed`: zero-based cells with `axes` coordinates each.
std::vector<Cell> read_cells(const Source& source, int axes, const ReadOptions& options, Context& context);
/// `--spans`: zero-based, with 0 <= lo <= hi.
std::vector<Span> read_spans(const Source& source, const ReadOptions& options, Context& context);

}  // namespace wc::io
