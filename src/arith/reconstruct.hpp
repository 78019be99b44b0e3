// Reads fractions off their residues modulo a large number.
#pragma once

#include "base/context.hpp"
#include "model/arithmetic.hpp"

namespace wc {

/// A small number that makes every residue small, up to its sign. Nothing if the modulus is too short to
/// tell.
std::optional<Integer> common_denominator(const std::vector<Integer>& residues, const Integer& modulus,
                                          Context& context);

}  // namespace wc
