// Draws just enough bits, and draws again if they spell too much: under two tries on average.
// Seeds are promised to give the same samples for good, so the use of each word must never change.
#include "passes/random_ranks.hpp"

#include <vector>

namespace wc::routes {

Integer RandomRanks::below(const Integer& bound) {
  const Integer largest = bound - 1;
  const size_t bits = mpz_sizeinbase(largest.get_mpz_t(), 2);
  std::vector<uint64_t> lowest_first((bits + 63) / 64);
  Integer rank;
  do {
    for (uint64_t& word : lowest_first) word = words_();
    lowest_first.back() >>= 64 * lowest_first.size() - bits;
    mpz_import(rank.get_mpz_t(), lowest_first.size(), -1, sizeof(uint64_t), 0, 0, lowest_first.data());
  } while (rank > largest);
  return rank;
}

}  // namespace wc::routes
