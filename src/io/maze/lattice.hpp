// Finds where the walls of a maze may stand in its picture: evenly spaced lines, at any pitch.
#pragma once

#include <array>
#include <vector>

#include "base/context.hpp"
#include "model/bit_grid.hpp"

namespace wc::io {

/// The lines of one axis. Pixel i covers the positions from i to i + 1.
struct WallLines {
  /// Their middles, from one outer wall to the other.
  std::vector<double> middles;
  double thickness = 0;
  /// Whether the outer walls are as thick as the others, and so are no margin in the walls' colour.
  bool is_even = false;

  [[nodiscard]] int64_t rooms() const { return std::ssize(middles) - 1; }
  [[nodiscard]] double pitch() const {
    return (middles.back() - middles.front()) / static_cast<double>(rooms());
  }
  [[nodiscard]] int64_t nearest_room(double position) const;
};

struct Lattice {
  /// The lines between rows, and those between columns.
  std::array<WallLines, 2> axes;
  /// Whether it stands free inside a frame, like the axes of a plot.
  bool is_framed = false;
};

/// The lattices that the walls suggest, the likeliest first; the caller must check them. In `ink`, 1 is wall.
/// It takes time in step with the pixels.
std::vector<Lattice> find_lattices(const BitGrid& ink, Context& context);

}  // namespace wc::io
