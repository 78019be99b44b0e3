// The open cells of a Layout, as arrays that kernels can run along.
//
// The cell at position x has the phase x % period and the index x / period. A layer of counts holds the
// indices of one phase. Closed margins at both ends are as long as the longest move.
#pragma once

#include "system/reachable.hpp"
#include "system/flat_layout.hpp"
#include "system/outline.hpp"

namespace wc {

/// Sorted, disjoint runs of indices.
using Runs = std::vector<Span>;

class Tape {
 public:
  /// The margin and the length are multiples of this, which is at least two of the widest vectors.
  static constexpr int64_t kGrain = 32;

  Tape(const Board& board, Layout layout, Context& context);
  /// With period 1, so that a cell's index is its position.
  static Tape plain(const System& system, const Box& box, Context& context);

  [[nodiscard]] const Layout& layout() const { return layout_; }
  [[nodiscard]] int64_t period() const { return layout_.period; }
  /// The indices of one phase, with both margins.
  [[nodiscard]] int64_t length() const { return length_; }
  /// No move changes an index by more.
  [[nodiscard]] int64_t margin() const { return margin_; }
  /// For each index, -1 if it is an open cell and 0 if not.
  [[nodiscard]] const int8_t* open(int64_t phase = 0) const { return open_.data() + phase * length_; }
  /// Period 1: whether both cells beside a diagonal step are open.
  [[nodiscard]] bool passes_guards(int64_t from, Cell step) const {
    return (open_[from + step.row * layout_.stride.row] & open_[from + step.col * layout_.stride.col]) != 0;
  }

  /// Nothing unless the cell is open and in the box.
  [[nodiscard]] std::optional<int64_t> position(Cell cell) const;
  /// The open cells among `ends`, each as phase * length + index.
  [[nodiscard]] Runs places(const Ends& ends, const Box& board_box) const;
  /// The indices of any phase inside the polygon, widened to multiples of `grain`.
  [[nodiscard]] Runs runs_inside(const std::vector<Limit>& polygon, int64_t grain) const;

  /// Calls visit(cell, phase, index) for each open cell, by rising position.
  template <class Visit>
  void for_each(Visit visit) const {
    outline_.for_each([&](int64_t plane, int64_t line, Span span) {
      if (span.empty()) return;
      Cell cell = cell_in_order(layout_.order, plane, line, span.lo);
      const int64_t first = origin_ + layout_.offset(cell);
      int64_t phase = first % period();
      int64_t index = first / period();
      cell = cell + layout_.box.lo;
      int64_t& moving = coordinate(cell, layout_.order[2]);
      for (int64_t left = span.size(); left > 0; --left, ++moving) {
        if (open(phase)[index] != 0) visit(Cell{cell}, phase, index);
        if (++phase == period()) phase = 0, ++index;
      }
    });
  }

 private:
  [[nodiscard]] int64_t place(int64_t position) const {
    return period() == 1 ? position : position % period() * length_ + position / period();
  }
  /// Along a line of the outline.
  void open_run(int64_t plane, int64_t line, Span run);
  void open_solid(const Board& board, Context& context);
  void open_row(const Board& board, int64_t row, std::vector<uint64_t>& bits);

  Layout layout_;
  int64_t margin_ = 0;
  int64_t length_ = 0;
  int64_t origin_ = 0;
  Lease lease_;
  Buffer<int8_t> open_;
  /// Each line's span holds all its open cells.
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
