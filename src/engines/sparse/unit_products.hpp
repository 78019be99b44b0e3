// The product of the units up to n, modulo a prime power: the integers that the prime does not divide.
#pragma once

#include <vector>

#include "engines/sparse/modular.hpp"

namespace wc::sparse {

class UnitProducts {
 public:
  /// For n up to `last`, by a recipe of the kind `checkpoints` or `doubling`.
  UnitProducts(const PrimePower& modulus, int64_t last, const Recipe& recipe, Job& job);

  [[nodiscard]] uint64_t up_to(int64_t n) const;

  /// The largest n that is left when whole periods of the modulus are taken away.
  static int64_t reach(const PrimePower& modulus, int64_t last) {
    return static_cast<int64_t>(std::min<uint64_t>(last, modulus.ring.modulus.largest));
  }

 private:
  using Polynomial = std::vector<uint64_t>;

  void build_levels(int64_t blocks);
  [[nodiscard]] uint64_t of_blocks(int64_t blocks) const;

  PrimePower modulus_;
  Context& context_;
  /// The length of a block: the recipe's stride, or the prime.
  int64_t stride_;
  std::vector<uint64_t> checkpoints_;
  /// Level j, at y, is the product of the 2^j blocks from block y * 2^j on.
  std::vector<Polynomial> levels_;
};

}  // namespace wc::sparse
