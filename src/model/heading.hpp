// The fill order that a move set implies.
#pragma once

#include <optional>

#include "model/moves.hpp"

namespace wc {

/// A vector h with dot(h, step) >= 1 for every move. Filling cells by rising dot(h, cell) meets every cell
/// after those that feed it. There is one exactly when no sequence of moves returns to its start.
/// Three axes with moves of length near 10^9 may need an h past 10^18: then none is returned either.
std::optional<Cell> heading_of(const Moves& moves);

/// The cross product of two moves' steps.
Cell cross(Cell a, Cell b);

}  // namespace wc
