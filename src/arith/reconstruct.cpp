#include "arith/reconstruct.hpp"

#include <flint/fmpq.h>
#include <flint/fmpz.h>

namespace wc {
namespace {

// The denominator of the simplest fraction with this residue, if one is short enough to be meant.
std::optional<Integer> denominator_of(const Integer& residue, const Integer& modulus) {
  fmpz_t a;
  fmpz_t m;
  fmpq_t fraction;
  fmpz_init(a), fmpz_init(m), fmpq_init(fraction);
  fmpz_set_mpz(a, residue.get_mpz_t());
  fmpz_set_mpz(m, modulus.get_mpz_t());
  std::optional<Integer> denominator;
  if (fmpq_reconstruct_fmpz(fraction, a, m) != 0)
    fmpz_get_mpz(denominator.emplace().get_mpz_t(), fmpq_denref(fraction));
  fmpz_clear(a), fmpz_clear(m), fmpq_clear(fraction);
  return denominator;
}

}  // namespace

// Most unknowns share their denominator, so only a few need a reconstruction of their own.
std::optional<Integer> common_denominator(const std::vector<Integer>& residues, const Integer& modulus,
                                          Context& context) {
  const Integer limit = sqrt(modulus / 2);
  Integer common = 1;
  for (const Integer& residue : residues) {
    context.poll();
    const Integer scaled = residue * common % modulus;
    if (scaled <= limit || modulus - scaled <= limit) continue;
    const std::optional<Integer> more = denominator_of(scaled, modulus);
    if (!more || (common *= *more) > limit) return {};
  }
  return common;
}

}  // namespace wc
