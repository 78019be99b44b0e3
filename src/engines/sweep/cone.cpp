#include "engines/sweep/cone.hpp"

#include <cmath>

namespace wc::sweep {

Cone::Cone(Slopes slopes, const Box& starts, const Box& ends) {
  // Up to here, rounding moves an edge by far less than the column that `cols` adds.
  constexpr int64_t kLargestColumn = int64_t{1} << 40;
  if (std::max({-starts.lo.col, starts.hi.col, -ends.lo.col, ends.hi.col}) > kLargestColumn) return;
  const auto left_of = [](const Box& box, double slope) {
    return Edge{slope >= 0 ? box.hi.row : box.lo.row, static_cast<double>(box.lo.col), slope};
  };
  const auto right_of = [](const Box& box, double slope) {
    return Edge{slope >= 0 ? box.lo.row : box.hi.row, static_cast<double>(box.hi.col), slope};
  };
  if (std::isfinite(slopes.least)) {
    left_[0] = left_of(starts, slopes.least);
    right_[0] = right_of(ends, slopes.least);
  }
  if (std::isfinite(slopes.most)) {
    left_[1] = left_of(ends, slopes.most);
    right_[1] = right_of(starts, slopes.most);
  }
}

Span Cone::cols(int64_t row) const {
  const auto column = [](double col) { return static_cast<int64_t>(std::clamp(col, -kOutside, kOutside)); };
  return {column(std::max(left_[0].at(row), left_[1].at(row))) - 1,
          column(std::min(right_[0].at(row), right_[1].at(row))) + 1};
}

}  // namespace wc::sweep
