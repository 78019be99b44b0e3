// A mask of the transitions, as bits for the rows of a band.
#pragma once

#include "engines/sweep/band.hpp"

namespace wc::sweep {

/// Makes `masked` a band with the same rows and spans, whose open cells are those where the mask holds.
void fill_mask_bits(Band& masked, const Band& band, const Mask& mask, const Frame& frame, Context& context);
/// The same for the open cells that a move may land on, in a frame whose rows run as the board's do.
void fill_gate_bits(Band& gate, const Band& band, const WallMask& walls, Cell shift, const Frame& frame,
                    Context& context);

}  // namespace wc::sweep
