#include "system/outline.hpp"

namespace wc {

Outline::Outline(const Board& board, const Box& box, const AxisOrder& order, Context& context) {
  if (box.empty()) return;
  const Slices slices(board, box, order);
  const double for_planes = sizeof(Plane) * static_cast<double>(slices.planes().size());
  lease_ = context.reserve(for_planes, "the cells in reach");
  planes_.reserve(slices.planes().size());
  const int64_t first_line = coordinate(box.lo, order[1]);
  int64_t held = 0;
  Pulse pulse(context);
  for (int64_t plane = slices.planes().lo; plane <= slices.planes().hi; ++plane, pulse()) {
    const Span lines = slices.lines_in(plane);
    planes_.push_back({{lines.lo - first_line, lines.hi - first_line}, held - (lines.lo - first_line)});
    held += lines.size();
    context.resize(lease_, for_planes + sizeof(Span) * static_cast<double>(held), "the cells in reach");
  }
  spans_.resize(held);
}

}  // namespace wc
