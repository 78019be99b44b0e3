// The engines for forward moves: those that, with the board flipped or transposed as needed, all lead to a
// later row or further along the same row. One pass over the rows then counts, and keeps only the rows
// that the moves reach back to.
#pragma once

#include "engines/engine.hpp"

namespace wc::sweep {

extern const Engine kWavefront;
extern const Engine kRows;
extern const Engine kTiles;
extern const Engine kResidues;
extern const Engine kCells;

}  // namespace wc::sweep
