// How the cell sweep applies masks. A move whose transitions all have one mask stays in the vector program,
// and reads zeros where the mask fails. The other masked transitions are looked up by the cell's letter.
#pragma once

#include "engines/sweep/layout.hpp"

namespace wc::sweep {

struct MaskedSource {
  struct Change {
    int from;
    int to;
    uint64_t ways;
  };

  size_t source = 0;
  /// Read on the cell that is made. Where there are changes, only its letters and its shift matter.
  Mask mask;
  /// For each letter, on an open and on a closed cell. Empty if the move has one mask.
  std::vector<std::array<std::vector<Change>, 2>> changes{};
};

/// Takes the transitions that are looked up out of `layers`.
std::vector<MaskedSource> take_masked_sources(Layers& layers, const Layout& layout);

}  // namespace wc::sweep
