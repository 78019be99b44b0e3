// Adds lists of residues, a vector at a time.
#pragma once

#include <span>

#include "base/machine.hpp"
#include "model/arithmetic.hpp"

namespace wc::budget {

/// The widest vector. The kernel reads and writes up to this many lanes past the end of each list.
inline constexpr int64_t kMostLanes = 16;

/// sum[i] becomes the sum of terms[k][i] for i below `size`.
template <class Lane>
using SumKernel = void (*)(Lane* sum, std::span<const Lane* const> terms, int64_t size, Modulus modulus);

/// Lane is uint32_t if the modulus fits 32 bits, else uint64_t.
template <class Lane>
SumKernel<Lane> sum_kernel(Simd simd, Modulus modulus);

}  // namespace wc::budget
