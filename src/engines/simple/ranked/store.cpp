#include "engines/simple/ranked/store.hpp"

#include <bit>
#include <cmath>

namespace wc::simple {

Store::Store(Family family, int slots) : low_bits_((slots + 1) / 2), high_bits_(slots / 2) {
  std::vector<uint32_t> low_halves(slots + 1, 0);
  for (uint32_t low = 0; low < 1U << low_bits_; ++low) low_rank_.push_back(low_halves[std::popcount(low)]++);
  first_.reserve((slots + 1) << high_bits_);
  for (int strands = 0; strands <= slots; ++strands) {
    const auto patterns = static_cast<size_t>(family.patterns(strands));
    for (uint32_t high = 0; high < 1U << high_bits_; ++high) {
      first_.push_back(counts_);
      if (const int rest = strands - std::popcount(high); rest >= 0) counts_ += low_halves[rest] * patterns;
    }
  }
}

double Store::index_bytes(int slots) { return (slots + 3) * sizeof(size_t) * std::exp2(slots / 2.0); }

}  // namespace wc::simple
