// Reads boards, and the lists that go with them. The format is told from the content.
#pragma once

#include <vector>

#include "base/context.hpp"
#include "io/read_options.hpp"
#include "io/source.hpp"
#include "model/board.hpp"

namespace wc::io {

/// A large text or Netpbm board in a file comes back as a stream, which must not outlive the context.
Board read_board(const Source& source, const ReadOptions& options, Context& context);
/// The box of the costs' board, if it is known, settles whether a first row or column holds labels.
Costs read_costs(const Source& source, const ReadOptions& options, Context& context, const Box& board = {});

struct ClosedList {
  std::vector<Cell> cells;
  std::vector<Wall> walls;
};
/// `--closed`: zero-based, with `axes` coordinates to a cell.
/// A cell outside `box`, which is numbered as the file is, gets an error that names its line.
ClosedList read_closed(const Source& source, int axes, const ReadOptions& options, Context& context,
                       const std::optional<Box>& box = {});
/// `--spans`: zero-based, with 0 <= lo <= hi.
std::vector<Span> read_spans(const Source& source, const ReadOptions& options, Context& context);

}  // namespace wc::io
