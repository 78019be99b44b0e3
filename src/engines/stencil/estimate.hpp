// What the stencil's passes cost, from the box of the cells that matter at a few times.
#pragma once

#include "engines/engine.hpp"
#include "system/reachable.hpp"

namespace wc::stencil {

/// Of the steps from `done` to `done + steps` of one pass.
Work work_of_steps(const Walks& walks, const Reachable& reachable, int64_t done, int64_t steps, Simd simd);

/// Of the system's task.
Estimate estimate_of(const Walks& walks, const Context& context);

/// How many snapshots a replay may keep.
int64_t snapshots_to_save(const Walks& walks, const Context& context);

}  // namespace wc::stencil
