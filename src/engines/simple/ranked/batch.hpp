// What the vector kernel is given. It runs one recipe on several groups at once, one group in each lane, so
// that even the additions that permute patterns move whole vectors.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "engines/simple/ranked/recipe.hpp"
#include "engines/simple/ranked/store.hpp"

namespace wc::simple {

/// A limb leaves the top bit of its 32-bit lane to the carry.
inline constexpr int kLimbBits = 31;
inline constexpr int kMostLanes = 16;
inline constexpr int kMostSkipWeight = 1 << 16;

/// Counts are limbs, or residues of 32 bits when the modulus is at most 2^31, or residues of 64 bits.
struct Digits {
  std::optional<Modulus> modulus{};
  int limbs = 1;
  /// With residues of 32 bits: what each cell that a route leaves out multiplies its count by.
  uint32_t skip_weight = 1;

  [[nodiscard]] int bytes_each() const { return modulus && modulus->largest >> kLimbBits != 0 ? 8 : 4; }
};

/// A recipe for given numbers of idle strands on the left and on the right. Places and sizes count patterns.
struct Program {
  struct Transfer {
    int layer = 0;
    /// The slots of the active ports that are occupied.
    uint32_t slots = 0;
    /// With the idle ones.
    int strands = 0;
    size_t place = 0;
    size_t size = 0;
  };
  struct Step {
    Recipe::Action action = Recipe::Action::add;
    size_t to = 0;
    size_t from = 0;
    /// Of the table, if there is one.
    size_t size = 0;
    const RankPair* table = nullptr;
  };

  std::vector<Transfer> loads;
  std::vector<Step> steps;
  std::vector<Transfer> stores;
  size_t scratch = 0;
};

struct Batch {
  const Program* program = nullptr;
  std::array<Store, kLayers>* stores = nullptr;
  Digits digits;
  /// The limbs that the stores held before this pass.
  int limbs_in = 1;
  /// The slots of the idle ports that are occupied, by layer and lane. Lanes may repeat a group.
  std::array<std::array<uint32_t, kMostLanes>, kLayers> idle{};
  std::byte* scratch = nullptr;
};

/// What the lanes of one pattern take in the scratch memory, for each limb.
int batch_bytes(Simd simd);
void run_batch(const Batch& batch, Context& context);

}  // namespace wc::simple
