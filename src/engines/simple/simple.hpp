// The engines for `--simple` and `--hamiltonian`.
#pragma once

#include "engines/engine.hpp"

namespace wc::simple {

extern const Engine kRankedFrontier;
extern const Engine kHashedFrontier;
extern const Engine kSearch;
/// For a board too large to study while planning: it builds the graph, then picks one of the three.
extern const Engine kSurvey;

/// A proven upper bound on log2 of the count of a question with `simple`, or of any number of its atlas or
/// series. Residues modulo primes whose product passes it give the exact count; those below 2^31 are the
/// cheapest. It takes less time than one residue.
double count_bits(const Question& question, Context& context);

}  // namespace wc::simple
