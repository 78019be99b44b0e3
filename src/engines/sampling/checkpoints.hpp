#pragma once

#include "engines/engine.hpp"

namespace wc::sampling {

/// `--nth` and `--sample` on large boards, in the memory of about 2 * sqrt(rows) rows, or fewer if those are
/// large.
extern const Engine kCheckpoints;

}  // namespace wc::sampling
