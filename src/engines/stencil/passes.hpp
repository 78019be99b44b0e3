// The tasks, as passes of the stencil.
#pragma once

#include "engines/stencil/stencil.hpp"

namespace wc::steps {

/// The part of a call's progress that one pass makes up.
struct Share {
  double from = 0;
  double to = 1;

  [[nodiscard]] double at(double done) const { return from + done * (to - from); }
};

/// What one pass costs, from the box of the cone at a few times.
struct Cost {
  double seconds = 0;
  /// The most that the tape and one plane take.
  double tape_bytes = 0;
  double plane_bytes = 0;
  /// About the least that a plane takes.
  double least_plane_bytes = 0;
  /// The most planes of a layer, and the others that a Stencil holds.
  double planes = 1;
  double spare_planes = 1;
  Box box;
};

Cost cost_of(const Walks& walks);

/// Takes a first layer through all the steps, reporting progress.
void run_pass(const Course& course, Stencil& stencil, Layer& layer, const Stencil::Reader& read, Share share,
              Context& context);

/// Gives `read` the number of walks of 0, 1, ... moves, up to `walks.steps`.
void read_totals(const Walks& walks, const Stencil::Reader& read, Share share, Context& context);

/// For the three atlases and `series_along`.
Numbers numbers_of(const Walks& walks, Task task, Share share, Context& context);
Numbers traffic_of(const Walks& walks, Share share, Context& context);

/// The fewest and the most layers that traffic saves. With 32, a million steps are each taken 6 times.
inline constexpr int kFewestSavedLayers = 6;
inline constexpr int kMostSavedLayers = 32;

}  // namespace wc::steps
