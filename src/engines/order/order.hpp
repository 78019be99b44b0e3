// The engine for moves that can cycle under rules that cannot, like strictly uphill. It finds an order of the
// states from the board.
#pragma once

#include "engines/engine.hpp"

namespace wc::order {

extern const Engine kEngine;

}  // namespace wc::order
