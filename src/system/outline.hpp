// A span of cells for each line of a box that may meet the board. Cells are relative to the box's corner.
#pragma once

#include <vector>

#include "model/slices.hpp"

namespace wc {

class Outline {
 public:
  /// Every span starts empty.
  Outline(const Board& board, const Box& box, const AxisOrder& order, Context& context);

  [[nodiscard]] Span lines_in(int64_t plane) const {
    return plane < 0 || plane >= std::ssize(planes_) ? Span{} : planes_[plane].lines;
  }
  /// Empty for a line that is not held.
  [[nodiscard]] Span span(int64_t plane, int64_t line) const {
    return lines_in(plane).contains(line) ? spans_[planes_[plane].base + line] : Span{};
  }
  /// Widens the span of a line that is held.
  void cover(int64_t plane, int64_t line, Span cells) {
    Span& span = spans_[planes_[plane].base + line];
    span = hull(span, cells);
  }

  /// Calls visit(plane, line, span) for each line that is held, in order.
  template <class Visit>
  void for_each(Visit visit) const {
    for (int64_t plane = 0; plane < std::ssize(planes_); ++plane) {
      const auto [lines, base] = planes_[plane];
      for (int64_t line = lines.lo; line <= lines.hi; ++line) visit(plane, line, spans_[base + line]);
    }
  }

 private:
  struct Plane {
    Span lines;
    /// Where line 0 would be in `spans_`.
    int64_t base = 0;
  };

  Lease lease_;
  std::vector<Plane> planes_;
  std::vector<Span> spans_;
};

}  // namespace wc
