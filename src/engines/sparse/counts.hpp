// Counts a course in each arithmetic, multiplicities included.
#pragma once

#include <vector>

#include "arith/rings.hpp"
#include "engines/sparse/course.hpp"
#include "engines/sparse/job.hpp"

namespace wc::sparse {

Cost cost_of(const Shape& shape, const ExactRing& ring, const Context& context);
Cost cost_of(const Shape& shape, const ModularRing& ring, const Context& context);
Cost cost_of(const Shape& shape, const ApproxRing& ring, const Context& context);

/// One count for each target. Each throws at once if the work is past all reason.
std::vector<Integer> count(const Course& course, const ExactRing& ring, Job& job);
std::vector<uint64_t> count(const Course& course, const ModularRing& ring, Job& job);
std::vector<Approx> count(const Course& course, const ApproxRing& ring, Job& job);

}  // namespace wc::sparse
