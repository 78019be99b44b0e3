// Turns a board so that its moves run forward, and measures the sweep that follows.
#pragma once

#include <optional>

#include "engines/sweep/cone.hpp"
#include "system/system.hpp"

namespace wc::sweep {

/// A box of the board, seen with the sweep's first cell at 0,0.
struct Frame {
  Box box;
  bool transposed = false;
  /// Of the frame's own axes.
  bool flips_rows = false;
  bool flips_cols = false;

  [[nodiscard]] int64_t rows() const { return transposed ? box.cols() : box.rows(); }
  [[nodiscard]] int64_t cols() const { return transposed ? box.rows() : box.cols(); }
  [[nodiscard]] bool is_upright() const { return !transposed && !flips_rows && !flips_cols; }

  [[nodiscard]] Cell turn(Cell step) const {
    if (transposed) std::swap(step.row, step.col);
    return {flips_rows ? -step.row : step.row, flips_cols ? -step.col : step.col};
  }
  [[nodiscard]] Cell to_frame(Cell cell) const { return turn(cell - box.lo) + far_corner(); }
  [[nodiscard]] Cell to_board(Cell cell) const {
    cell = {flips_rows ? rows() - 1 - cell.row : cell.row, flips_cols ? cols() - 1 - cell.col : cell.col};
    return box.lo + (transposed ? Cell{cell.col, cell.row} : cell);
  }
  /// The columns of one of the frame's rows outside which no cell is on the board.
  [[nodiscard]] Span row_span(const Board& board, int64_t row) const;

 private:
  [[nodiscard]] Cell far_corner() const { return {flips_rows ? rows() - 1 : 0, flips_cols ? cols() - 1 : 0}; }
};

/// One pass, as far as it can be described without allocating.
struct Layout {
  const System* system = nullptr;
  Frame frame;
  /// From the ends, along the reversed moves.
  bool backward = false;

  // Of the moves that are short enough to fit the frame.
  int jumps = 0;
  int rays = 0;
  /// How many additions a cell takes, multiplicities included.
  int additions = 0;
  bool moves_within_row = false;
  bool has_slanted_move = false;
  int64_t rows_back = 0;
  int64_t cols_aside = 0;
  /// The least s for which every move raises col + s * row.
  int64_t skew = 0;

  /// Guessed for a stream of unknown height.
  double rows = 0;
  /// The mean of the rows' spans, sampled.
  double width = 0;
  /// How far a row's span lies from the one above, on average.
  double drift = 0;
  /// Only a count has one. A sweep may ignore it.
  Cone cone{};
  /// The share of the spans' cells that the sweep must make: a sample of those in the cone.
  double live_share = 1;

  /// Whether the pass yields every cell's number.
  [[nodiscard]] bool fills_atlas() const { return is_atlas(system->task); }
  /// Whether it hands them to the question's sink.
  [[nodiscard]] bool sinks() const {
    return system->sink && system->task != Task::traffic && frame.is_upright();
  }
  /// Whether some cells end the routes that stand on them. On forward moves no route returns to a single end.
  [[nodiscard]] bool stops() const {
    return system->ends_absorb && (!system->end.is_single() || system->task == Task::arrivals);
  }

  [[nodiscard]] bool is_right_down() const {
    return jumps == 2 && additions == 2 && rows_back == 1 && cols_aside == 1 && !has_slanted_move;
  }

  [[nodiscard]] bool is_delannoy() const {
    return jumps == 3 && additions == 3 && rows_back == 1 && cols_aside == 1 && skew == 1;
  }

  /// Calls visit(move) for each move that fits the frame, in the frame's terms.
  template <class Visit>
  void for_each_move(Visit visit) const {
    for (Move move : system->moves) {
      move.step = frame.turn(backward ? -move.step : move.step);
      if (move.step.row < frame.rows() && std::abs(move.step.col) < frame.cols()) visit(move);
    }
  }
};

/// Nothing if the moves do not run forward in this orientation.
std::optional<Layout> lay_out(const System& system, const Box& box, bool backward, bool transposed);

}  // namespace wc::sweep
