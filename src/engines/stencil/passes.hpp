// The tasks, as passes of the stencil.
#pragma once

#include "base/share.hpp"
#include "engines/stencil/stencil.hpp"
#include "passes/replay.hpp"
#include "passes/results.hpp"

namespace wc::stencil {

/// Takes a first snapshot through all the steps, reporting progress.
void run_pass(const Course& course, Stencil& stencil, Snapshot& counts, const Stencil::Reader& read,
              Share share, Context& context);
/// The counts after the last step.
Snapshot last_snapshot(const Course& course, Share share, Context& context);

/// The snapshots of a pass, by the number of steps taken. The stencil must outlive it.
Replay<Snapshot> replay_of(Stencil& stencil, const Walks& walks, Context& context);

/// For any task but `routes`.
Answer answer_for(const Walks& walks, Share share, Context& context);
Answer traffic_of(const Walks& walks, Share share, Context& context);
/// Picks routes by rank. The walks are those of traffic.
Answer routes_of(const SharedSystem& system, const Walks& walks, Context& context);

}  // namespace wc::stencil
