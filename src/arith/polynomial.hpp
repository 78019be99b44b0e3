// Polynomials modulo any M up to 2^64.
#pragma once

#include <span>
#include <vector>

#include "base/context.hpp"
#include "model/arithmetic.hpp"

namespace wc {

/// Residues, from the constant term up.
using Polynomial = std::vector<uint64_t>;

/// Neither is empty.
Polynomial multiply(std::span<const uint64_t> a, std::span<const uint64_t> b, Modulus modulus);

/// x^exponent modulo a monic polynomial of degree d >= 1, as d coefficients.
Polynomial power_of_x(uint64_t exponent, const Polynomial& divisor, Modulus modulus, Context& context);

/// The same for 1 + x + ... + x^exponent.
Polynomial sum_of_powers_of_x(uint64_t exponent, const Polynomial& divisor, Modulus modulus,
                              Context& context);

}  // namespace wc
