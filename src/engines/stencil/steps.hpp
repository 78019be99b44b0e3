#pragma once

#include "engines/engine.hpp"
#include "engines/stencil/passes.hpp"

namespace wc::steps {

extern const Engine kStencil;

/// For answering `task` by passes over these walks.
Estimate estimate_of(const Walks& walks, Task task);

}  // namespace wc::steps
