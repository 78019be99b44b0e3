// What the stencil's passes in both directions share: the cells, and where each state's count lies.
#pragma once

#include "passes/lane_kernel.hpp"
#include "system/flat_board.hpp"

namespace wc::stencil {

/// The sums that get a sheet in each layer: only 0 if there is no counter, or if it is the time.
Span sums_of(const Walks& walks);

struct Course {
  Course(Walks of, Context& context);

  /// Of the cells that walks can stand on at this time.
  [[nodiscard]] int64_t phase_at(int64_t time) const;
  /// Where a sheet begins in a plane, in counts.
  [[nodiscard]] int64_t sheet(int64_t sum, int layer) const {
    return ((sum - sums.lo) * layers.standing + layer) * pitch;
  }
  [[nodiscard]] int64_t sheets() const { return sums.size() * layers.standing; }
  /// The sheets of these layers: with the sum that a route sets out with, or with each that it may end with.
  [[nodiscard]] std::vector<int64_t> sheets_of(std::span<const int> some_layers, bool at_end) const;
  [[nodiscard]] size_t plane_bytes() const { return sheets() * pitch * kernels.bytes; }
  [[nodiscard]] Span everywhere() const { return {board.margin(), board.length() - board.margin() - 1}; }

  Walks walks;
  const Layers& layers;
  Reachable reachable;
  FlatBoard board;
  LaneKernels kernels;
  Span sums;
  /// From one sheet to the next.
  int64_t pitch;
  /// The phase at time 0, and what each step adds to it.
  int64_t first_phase = 0;
  int64_t drift = 0;
};

}  // namespace wc::stencil
