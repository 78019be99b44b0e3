// Counts by length in the memory of one residue. If every cell that a route leaves out multiplies its count
// by y, a sweep gives the value at y of a polynomial whose coefficients are the counts by length. One sweep
// for each coefficient gives enough values to interpolate it.
#include <flint/nmod_poly.h>
#include <flint/ulong_extras.h>

#include "arith/crt.hpp"
#include "engines/simple/ranked/ranked.hpp"

namespace wc::simple {
namespace {

// The lengths least, least + stride, ..., which are all that routes can have.
struct LengthRange {
  int least = 0;
  int stride = 1;
  int size = 0;
  /// The moves of a route that would leave no cell out.
  int full = 0;
};

LengthRange range_of(const Graph& graph) {
  const int fewest = fewest_moves(graph);
  const int stride = length_stride(graph);
  const int full = graph.counts_cycles ? graph.size() : graph.size() - 1;
  return {fewest, stride, std::max(0, full - fewest + stride) / stride, full};
}

// The squares of the points must differ modulo the prime.
bool interpolates_directly(const Arithmetic& arithmetic, const LengthRange& range) {
  const uint64_t modulus = arithmetic.modulus.word();
  return arithmetic.is_modular() && modulus > 2 * range.size && modulus >> kLimbBits == 0 &&
         n_is_prime(modulus) != 0;
}

// Coefficient 0 is for the longest routes.
std::vector<uint64_t> coefficients(const Sweep& sweep, const LengthRange& range, uint64_t prime,
                                   Context& context, Share share) {
  const int64_t always_left_out = range.full - range.least - (range.size - 1) * range.stride;
  std::vector<mp_limb_t> points;
  std::vector<mp_limb_t> values;
  for (uint32_t y = 1; y <= range.size; ++y) {
    const Digits digits{.modulus = Modulus::of(prime), .skip_weight = y};
    const uint64_t value = sweep_within_cap(sweep, digits, context, share.piece(y - 1, range.size)).get_ui();
    points.push_back(n_powmod2(y, range.stride, prime));
    values.push_back(n_mulmod2(value, n_powmod2(n_invmod(y, prime), always_left_out, prime), prime));
  }
  std::vector<uint64_t> found(range.size);
  nmod_poly_t polynomial;
  nmod_poly_init(polynomial, prime);
  nmod_poly_interpolate_nmod_vec(polynomial, points.data(), values.data(), range.size);
  for (int i = 0; i < range.size; ++i) found[i] = nmod_poly_get_coeff_ui(polynomial, i);
  nmod_poly_clear(polynomial);
  return found;
}

}  // namespace

double sweeps_by_length(const Graph& graph, const Arithmetic& arithmetic) {
  const LengthRange range = range_of(graph);
  return range.size * (interpolates_directly(arithmetic, range) ? 1 : 1 + rough_bits(graph) / kLimbBits);
}

std::vector<Integer> ranked_counts_by_length(const Graph& graph, const Arithmetic& arithmetic,
                                             Context& context, Share share) {
  const Sweep sweep = cheapest_sweep(graph);
  const LengthRange range = range_of(graph);
  std::vector<Integer> counts(graph.most_steps() + 1);
  if (range.size == 0) return counts;
  const auto residues = [&](uint64_t prime, Share own) {
    return coefficients(sweep, range, prime, context, own);
  };
  std::vector<Integer> longest_first;
  if (interpolates_directly(arithmetic, range)) {
    for (const uint64_t residue : residues(arithmetic.modulus.word(), share))
      longest_first.emplace_back(residue);
  } else {
    const double bits = std::min(rough_bits(graph), with_tight_bits(sweep, context).bits());
    longest_first = by_residues({bits, kLimbBits}, residues, context, share);
  }
  for (int k = range.size - 1, length = range.least; k >= 0 && length < counts.size();
       --k, length += range.stride)
    counts[length] = std::move(longest_first[k]);
  return counts;
}

}  // namespace wc::simple
