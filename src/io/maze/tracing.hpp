// Looks at each place of a lattice where a wall may stand, and at each room.
#pragma once

#include <optional>

#include "io/maze/inking.hpp"
#include "io/maze/lattice.hpp"
#include "io/maze/maze.hpp"

namespace wc::io {

struct Tracing {
  /// Nothing if the picture is no maze on this lattice. Then `fault` says why.
  std::optional<Maze> maze{};
  std::string fault{};
  /// The few rooms that hold something in the walls' colour, like a letter.
  std::vector<Cell> scribbled{};
  /// The rooms that are solid wall, and so closed.
  int64_t filled = 0;

  [[nodiscard]] bool is_clean() const { return maze && scribbled.empty() && filled == 0; }
};

/// Every wall must be plainly there or plainly not. It takes time in step with the pixels.
Tracing trace_walls(const ColourPicture& picture, const Inking& inking, const Lattice& lattice,
                    Context& context);

}  // namespace wc::io
