// Every move's slope lies between two extremes, so a route stays in a cone from its start, and in a
// reversed one up to its end. A count may skip the cells outside: those before the first cone hold 0, and
// those past the second feed no end.
#pragma once

#include <array>

#include "model/geometry.hpp"

namespace wc::sweep {

/// Columns per row. A move within a row has an infinite slope.
struct Slopes {
  double least = 0;
  double most = 0;
};

class Cone {
 public:
  /// Holds every cell.
  Cone() = default;
  /// The boxes bound the starts and the ends, in the frame's terms.
  Cone(Slopes slopes, const Box& starts, const Box& ends);

  /// A little more than the row's part of the cones.
  [[nodiscard]] Span cols(int64_t row) const;

 private:
  struct Edge {
    int64_t row = 0;
    double col = 0;
    double slope = 0;

    [[nodiscard]] double at(int64_t r) const { return col + slope * static_cast<double>(r - row); }
  };

  static constexpr double kOutside = 2.0 * kFar;
  std::array<Edge, 2> left_{{{.col = -kOutside}, {.col = -kOutside}}};
  std::array<Edge, 2> right_{{{.col = kOutside}, {.col = kOutside}}};
};

}  // namespace wc::sweep
