#pragma once

#include "engines/sweep/layout.hpp"

namespace wc::sweep {

/// A proven bound on the bits of every number that a pass makes, sums over ends included.
double most_bits(const Layout& layout);

/// The share of that bound which the numbers are all but sure to reach: 0 where walls may keep them small.
double sure_share_of_bits(const Layout& layout);

}  // namespace wc::sweep
