// Counts a course modulo a prime power. Which way is fastest depends on the prime and on the course's size.
#pragma once

#include <vector>

#include "engines/sparse/course.hpp"
#include "engines/sparse/products.hpp"

namespace wc::sparse {

struct Recipe {
  enum class Kind {
    /// Tables of factorials and their inverses, for a prime below 2^31 that passes the number of steps.
    field_tables,
    /// A table of every factorial, as a power of the prime times a unit.
    whole_table,
    /// Every `stride`-th product of units, over one period of the modulus at most.
    checkpoints,
    /// Polynomials that multiply up 2^j blocks of units at once, for a high power of a small prime.
    doubling,
    /// No table: a multinomial is a short product when all sides but one are short.
    short_sides,
  };
  Kind kind = Kind::short_sides;
  Cost cost{};
  /// The part of the time that each multinomial takes.
  double seconds_each = 0;
  int64_t stride = 1;
};

/// Every recipe that applies.
std::vector<Recipe> recipes_for(const Shape& shape, const PrimePower& modulus);
/// The fastest that is affordable. There is always one.
Recipe best_recipe(const Shape& shape, const PrimePower& modulus, const Context& context);

/// For each target, multiplicities aside.
std::vector<uint64_t> count_by_recipe(const Course& course, const PrimePower& modulus, const Recipe& recipe,
                                      Job& job);

Recipe field_tables_recipe(const Shape& shape, const PrimePower& modulus);
std::vector<uint64_t> count_by_field_tables(const Course& course, const PrimePower& modulus, Job& job,
                                            bool threaded);

}  // namespace wc::sparse
