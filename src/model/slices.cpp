#include "model/slices.hpp"

namespace wc {
namespace {

// Calls visit(x, weight) for a few evenly spread values, each of which stands for `weight` of the span's.
template <class Visit>
void sample_span(Span span, Visit visit) {
  const int64_t samples = std::min<int64_t>(span.size(), 8);
  for (int64_t i = 0; i < samples; ++i) {
    visit(span.lo + static_cast<int64_t>(Int128{span.size()} * (2 * i + 1) / Int128{2 * samples}),
          static_cast<double>(span.size()) / static_cast<double>(samples));
  }
}

}  // namespace

Slices::Slices(const Board& board, const Box& box, const AxisOrder& order)
    : board_(&board), box_(box), order_(order) {
  if (board.axes == 3 && board.region) shadow_ = board.region->shadow(order[2]);
}

Span Slices::lines_in(int64_t plane) const {
  const Span all = box_.span(order_[1]);
  return shadow_ ? shadow_->extent(cell_in_order(order_, plane, 0, 0), order_[1], all) : all;
}

Span Slices::cells_in(int64_t plane, int64_t line) const {
  const Span all = box_.span(order_[2]);
  if (board_->axes == 2 && order_[2] == 1) return overlap(board_->row_span(line), all);
  return board_->region ? board_->region->extent(cell_in_order(order_, plane, line, 0), order_[2], all) : all;
}

Slices::Size Slices::rough_size() const {
  if (!board_->is_shaped()) {
    return {static_cast<double>(planes().size()) * static_cast<double>(lines_in(0).size()), box_.volume()};
  }
  Size size;
  sample_span(planes(), [&](int64_t plane, double planes) {
    sample_span(lines_in(plane), [&](int64_t line, double lines) {
      size.lines += planes * lines;
      size.cells += planes * lines * static_cast<double>(cells_in(plane, line).size());
    });
  });
  return size;
}

}  // namespace wc
