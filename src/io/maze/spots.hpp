// The spots of colour that mark the ends of a maze.
#pragma once

#include "io/maze/inking.hpp"
#include "io/maze/lattice.hpp"

namespace wc::io {

struct ColourSpot {
  Cell room;
  /// By how much its green passes both its red and its blue, at best, on a scale to 255.
  double greenness = 0;
};

struct ColourSpots {
  /// In reading order, one for each room. The search stops when there are too many to be ends.
  std::vector<ColourSpot> spots;
  /// Whether some colour runs over several rooms, as a drawn solution does. That is no spot.
  bool has_streak = false;
};

/// A spot just outside the outer wall belongs to the nearest room.
ColourSpots find_spots(const ColourPicture& picture, const Inking& inking, const Lattice& lattice,
                       Context& context);

}  // namespace wc::io
