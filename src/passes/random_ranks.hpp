// Exactly uniform integers of any size, the same on every platform.
#pragma once

#include <random>

#include "base/errors.hpp"

namespace wc::routes {

class RandomRanks {
 public:
  explicit RandomRanks(uint64_t seed) : words_(seed) {}

  /// From 0 to bound - 1. The bound is at least 1.
  Integer below(const Integer& bound);

 private:
  // The standard fixes this generator's output, which it does not do for its distributions.
  std::mt19937_64 words_;
};

}  // namespace wc::routes
