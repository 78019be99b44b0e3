// Turns a condition on the cell into a region: half-spaces for its linear parts, and a sieve for the rest.
#pragma once

#include "model/region.hpp"
#include "model/sieve.hpp"

namespace wc {

/// A row costs by the number of half-spaces, so the comparisons past this many go to the sieve.
inline constexpr int kMostComparisons = 1000;

/// The cells of `within`, which may be null, on which the condition holds.
Region region_of(expr::Node condition, const std::shared_ptr<const CellValues>& values,
                 const Region* within = nullptr);

}  // namespace wc
