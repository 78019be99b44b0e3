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

  [[nodiscard]] int planes() const { return 1 + rays; }
};

Recipe recipe_of(const Layout& layout);

}  // namespace wc::sweep
