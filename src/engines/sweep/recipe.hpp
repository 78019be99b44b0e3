// The sum that makes a cell. Plane 0 holds the counts. Each ray has a plane of its own, which holds the sum
// of the counts over the run of open cells that ends here, so a ray costs O(1) a cell.
#pragma once

#include <vector>

#include "engines/sweep/layout.hpp"

namespace wc::sweep {

struct JumpTerm {
  /// The term is read this far back.
  Cell step;
  int plane = 0;
  uint64_t ways = 1;
  /// The walls that it meets, if the board has any. They are read this far from the cell that is made.
  const WallMask* walls = nullptr;
  Cell walls_shift{};
};

struct Recipe {
  /// The jumps, then the rays.
  std::vector<JumpTerm> terms;
  int jumps = 0;
  int rays = 0;
  /// Whether each open cell adds the empty route.
  bool adds_one = false;

  /// For multiplicities, Horner's rule over their bits: an entry adds that term, or doubles the sum.
  static constexpr int kDouble = -1;
  std::vector<int> program;

  /// Jumps so long that they land on only a few columns, like those round a cylinder. They are not among the
  /// terms.
  std::vector<Cell> far_jumps{};

  [[nodiscard]] int planes() const { return 1 + rays; }
};

/// A jump is far if it lands on at most `few_cols` columns.
Recipe recipe_of(const Layout& layout, int64_t few_cols = 0);

}  // namespace wc::sweep
