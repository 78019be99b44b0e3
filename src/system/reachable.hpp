// The cells that can matter at each time. Along any direction, a walk is no farther from the start than the
// fastest move allows, and near enough to the end to arrive in time. A few directions give a polygon.
#pragma once

#include <vector>

#include "system/walks.hpp"

namespace wc {

/// The cells with dot(normal, cell) <= most. The normal's components are from -2 to 2.
struct Limit {
  Cell normal;
  Int128 most = 0;
};

class Reachable {
 public:
  explicit Reachable(const Walks& walks);

  /// Each holds every cell that some walk stands on at one of these times. The box lies in the window.
  [[nodiscard]] Box box(Span times) const;
  [[nodiscard]] std::vector<Limit> polygon(Span times) const;

 private:
  // Along `normal`, a walk at time t is within start + t * away, and within end + (steps - t) * back.
  struct Bound {
    Cell normal;
    Int128 start = 0;
    Int128 away = 0;
    Int128 end = 0;
    Int128 back = 0;
  };

  [[nodiscard]] Int128 farthest(const Bound& bound, Span times) const;

  Box window_;
  int64_t steps_;
  /// The first six are the axes: up and down each.
  std::vector<Bound> bounds_;
};

}  // namespace wc
