// The engine for routes that repeat no cell.
#pragma once

#include "engines/engine.hpp"

namespace wc::simple {

extern const Engine kEngine;

/// A proven upper bound on log2 of the count of a question with `simple`, or of any number of its atlas or
/// series. Residues modulo primes whose product passes it give the exact count; those below 2^31 are the
/// cheapest. It takes less time than one residue.
double count_bits(const System& system, Context& context);

}  // namespace wc::simple
