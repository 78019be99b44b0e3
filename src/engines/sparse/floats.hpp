// Counts a course in floats of a chosen precision, and proves that subtraction has not ruined them.
#pragma once

#include <optional>
#include <vector>

#include "engines/sparse/course.hpp"
#include "engines/sparse/job.hpp"

namespace wc::sparse {

/// Enough unless all but 2^-50 of the routes are blocked.
inline constexpr int64_t kFirstPrecision = 192;

Cost floats_cost(const Shape& shape, int64_t precision);
/// For each target, multiplicities aside, within a relative 2^-60. Nothing if the precision is too low.
std::optional<std::vector<mpf_class>> count_by_floats(const Course& course, int64_t precision, Job& job);

}  // namespace wc::sparse
