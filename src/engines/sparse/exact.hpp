// Counts a course exactly. The counts are for each target, multiplicities aside.
#pragma once

#include <vector>

#include "engines/sparse/course.hpp"
#include "engines/sparse/job.hpp"

namespace wc::sparse {

/// By the cheaper of the two ways below.
Cost exact_cost(const Shape& shape, const Context& context);
std::vector<Integer> count_exactly(const Course& course, Job& job);

/// With big multinomials: best for a few closed cells.
std::vector<Integer> count_by_integers(const Course& course, Job& job);
/// Modulo many primes, for fewer than 2^28 steps: best for many closed cells.
std::vector<Integer> count_by_residues(const Course& course, Job& job);

/// About what GMP takes to build a binomial or a power of so many bits.
double big_product_seconds(double bits);

}  // namespace wc::sparse
