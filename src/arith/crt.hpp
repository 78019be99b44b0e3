// Exact counts from their residues modulo many primes, by the Chinese remainder theorem.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "base/share.hpp"

namespace wc {

/// The residues of some numbers, always as many, modulo the prime. It stands for `share` of the work.
using CountModulo = std::function<std::vector<uint64_t>(uint64_t prime, Share share)>;

struct ResiduePlan {
  /// No number has more bits.
  double bits = 0;
  /// The primes are the largest below 2^prime_bits, which is from 16 to 63.
  int prime_bits = 31;
  /// How many primes are worked on at once.
  int threads = 1;

  /// About how many primes that takes.
  [[nodiscard]] double primes() const { return bits / (prime_bits - 0.1) + 2; }
};

/// The primes that the plan needs. The last one is the check prime.
std::vector<uint64_t> crt_primes(const ResiduePlan& plan, Context& context);

/// For residues that were found elsewhere: the number that has them, or nothing if it fails the check prime.
std::optional<Integer> crt_join(const std::vector<uint64_t>& primes, const std::vector<uint64_t>& residues);

/// Joins the residues into the numbers. One more prime than the bound needs checks every one of them, so a
/// wrong bound or a wrong residue is an error and never a wrong count.
std::vector<Integer> by_residues(const ResiduePlan& plan, const CountModulo& count, Context& context,
                                 Share share = {});

}  // namespace wc
