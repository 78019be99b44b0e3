// Applies a linear map to a vector of residues a vast number of times.
#pragma once

#include <functional>

#include "arith/polynomial.hpp"
#include "base/work.hpp"

namespace wc {

/// It changes the vector in place, and keeps its size.
using ResidueMap = std::function<void(std::vector<uint64_t>&)>;

/// It finds a polynomial that takes the vector to 0, and checks that on every entry. So chance affects the
/// time, never the result.
void iterate(const ResidueMap& map, int64_t times, std::vector<uint64_t>& vector, Modulus modulus,
             Context& context);

/// For a vector of this size, if the map takes `each`.
Work work_to_iterate(const Work& each, double times, double size, Modulus modulus);

}  // namespace wc
