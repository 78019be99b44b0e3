// Counts modulo M within the windows.
#pragma once

#include <span>

#include "engines/budget/windows.hpp"

namespace wc::budget {

/// The lanes that a cell takes besides those that it stores.
inline constexpr int64_t kSpareLanes = 48;

/// Adds to one residue for each number of the answer. `progress` is this sweep's share of the whole work.
void sweep_costs(const Windows& windows, Modulus modulus, int threads, std::pair<double, double> progress,
                 std::span<uint64_t> residues, Context& context);

}  // namespace wc::budget
