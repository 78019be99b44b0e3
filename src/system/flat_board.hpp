// The cells of a FlatLayout, as arrays that kernels can run along.
//
// The cell at position x has the phase x % period and the index x / period. Its place is
// phase * length + index. Margins with no cells, at both ends, are as long as the longest move.
#pragma once

#include "system/flat_layout.hpp"
#include "system/outline.hpp"
#include "system/reachable.hpp"

namespace wc {

/// Sorted, disjoint runs of indices.
using Runs = std::vector<Span>;

class FlatBoard {
 public:
  /// The margin and the length are multiples of this, which is at least two of the widest vectors.
  static constexpr int64_t kGrain = 32;

  FlatBoard(const System& system, FlatLayout layout, Context& context);
  /// With period 1, so that a cell's index is its position.
  static FlatBoard plain(const System& system, const Box& box, Context& context);

  [[nodiscard]] const FlatLayout& layout() const { return layout_; }
  [[nodiscard]] int64_t period() const { return layout_.period; }
  /// The indices of one phase, with both margins.
  [[nodiscard]] int64_t length() const { return length_; }
  /// No move changes an index by more.
  [[nodiscard]] int64_t margin() const { return margin_; }
  /// For each index, -1 if it is an open cell and 0 if not.
  [[nodiscard]] const int8_t* open(int64_t phase = 0) const { return open_.data() + phase * length_; }
  /// The same for the closed cells that a route may stand on. Null if it may stand on none.
  [[nodiscard]] const int8_t* closed(int64_t phase = 0) const {
    return closed_.empty() ? nullptr : closed_.data() + phase * length_;
  }
  [[nodiscard]] bool can_stand(int64_t place) const {
    return open_[place] != 0 || (!closed_.empty() && closed_[place] != 0);
  }
  /// Nothing unless the cell is in the box, and a route may stand on it.
  [[nodiscard]] std::optional<int64_t> position(Cell cell) const;
  [[nodiscard]] int64_t place(int64_t position) const {
    return period() == 1 ? position : position % period() * length_ + position / period();
  }
  /// The places of the open cells among `ends`, or of the closed ones that a route may stand on.
  [[nodiscard]] Runs places(const Ends& ends, const Box& board_box, bool closed) const;
  /// The indices of any phase inside the polygon, widened to multiples of `grain`.
  [[nodiscard]] Runs runs_inside(const std::vector<Limit>& polygon, int64_t grain) const;

  /// Calls visit(first cell, its position, cells) for each line. They hold all the cells that a route may
  /// stand on.
  template <class Visit>
  void for_each_line(Visit visit) const {
    outline_.for_each([&](int64_t plane, int64_t line, Span span) {
      const Cell cell = cell_in_order(layout_.order, plane, line, span.lo);
      if (!span.empty()) visit(cell + layout_.box.lo, origin_ + layout_.offset(cell), span.size());
    });
  }

  /// Calls visit(cell, phase, index) for each cell that a route may stand on, by rising position.
  template <class Visit>
  void for_each(Visit visit) const {
    for_each_line([&](Cell cell, int64_t first, int64_t count) {
      int64_t phase = first % period();
      int64_t index = first / period();
      int64_t& moving = coordinate(cell, layout_.order[2]);
      for (int64_t left = count; left > 0; --left, ++moving) {
        if (can_stand(phase * length_ + index)) visit(Cell{cell}, phase, index);
        if (++phase == period()) phase = 0, ++index;
      }
    });
  }

 private:
  void fill_open(const Board& board, Context& context);
  /// Along a line of the outline.
  void open_run(int64_t plane, int64_t line, Span run);
  void open_solid(const Board& board, Context& context);
  void open_row(const Board& board, int64_t row, std::vector<uint64_t>& bits);

  FlatLayout layout_;
  int64_t margin_ = 0;
  int64_t length_ = 0;
  int64_t origin_ = 0;
  Lease lease_;
  Buffer<int8_t> open_;
  Buffer<int8_t> closed_;
  /// Each line's span holds all its cells that a route may stand on.
  Outline outline_;
};

/// Adds a run that starts no earlier than the last one.
inline void append(Runs& runs, Span run) {
  if (!runs.empty() && run.lo <= runs.back().hi + 1) {
    runs.back().hi = std::max(runs.back().hi, run.hi);
  } else {
    runs.push_back(run);
  }
}

/// Calls visit(part) for each part of the runs that lies in `range`.
template <class Visit>
void for_each_part(const Runs& runs, Span range, Visit visit) {
  auto run = std::partition_point(runs.begin(), runs.end(), [&](Span r) { return r.hi < range.lo; });
  for (; run != runs.end() && run->lo <= range.hi; ++run) visit(overlap(*run, range));
}

}  // namespace wc
