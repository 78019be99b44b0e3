// The counts of one layer, updated in place. Each port has a slot, and a set of slots has a block with a
// count for each pattern. Blocks are sorted by their number of strands and then by their set, so a batch
// finds its blocks near each other, and two tables of the square root of their number place them.
#pragma once

#include "base/buffer.hpp"
#include "engines/simple/ranked/patterns.hpp"

namespace wc::simple {

class Store {
 public:
  Store() = default;
  Store(Family family, int slots);

  /// A bound on what the tables take.
  static double index_bytes(int slots);

  /// In counts. The set has `strands` slots, and such a block holds `patterns` counts.
  [[nodiscard]] size_t block_at(uint32_t set, int strands, size_t patterns) const {
    return first_[strands << high_bits_ | set >> low_bits_] +
           low_rank_[set & ((1U << low_bits_) - 1)] * patterns;
  }
  [[nodiscard]] size_t counts() const { return counts_; }

  /// One for each limb.
  std::vector<Buffer<std::byte>> planes;

 private:
  int low_bits_ = 0;
  int high_bits_ = 0;
  size_t counts_ = 0;
  /// Where the blocks begin that share a number of strands and the high half of their set.
  std::vector<size_t> first_;
  /// The place of a low half among those with as many slots.
  std::vector<uint32_t> low_rank_;
};

}  // namespace wc::simple
