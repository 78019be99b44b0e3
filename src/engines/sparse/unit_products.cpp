// The units repeat with the modulus p^e, and a whole period multiplies to 1 or -1 (Gauss). Within a period,
// whole blocks come from a table or from polynomials, and the rest are multiplied up.
//
// The units of block y are the polynomial (py + 1)(py + 2)...(py + p - 1). Its coefficient of y^d is a
// multiple of p^d, so e terms hold it; and so it is with any product of such polynomials.
#include "engines/sparse/unit_products.hpp"

namespace wc::sparse {
namespace {

// Keeps `terms` coefficients.
std::vector<uint64_t> truncated_product(const ModularRing& ring, std::span<const uint64_t> a,
                                        std::span<const uint64_t> b, size_t terms) {
  std::vector<uint64_t> product(std::min(terms, a.size() + b.size() - 1));
  for (size_t i = 0; i < a.size(); ++i) {
    for (size_t j = 0; j < b.size() && i + j < terms; ++j)
      ring.add(product[i + j], ring.multiply(a[i], b[j]));
  }
  while (product.size() > 1 && product.back() == 0) product.pop_back();
  return product;
}

// The polynomial at 2y + shift.
std::vector<uint64_t> at_double(const ModularRing& ring, std::span<const uint64_t> polynomial,
                                uint64_t shift) {
  std::vector<uint64_t> result{0};
  for (size_t i = polynomial.size(); i-- > 0;) {
    result = truncated_product(ring, result, std::array<uint64_t, 2>{shift, 2}, polynomial.size());
    ring.add(result[0], polynomial[i]);
  }
  return result;
}

}  // namespace

UnitProducts::UnitProducts(const PrimePower& modulus, int64_t last, const Recipe& recipe, Job& job)
    : modulus_(modulus), context_(job.context()), stride_(recipe.stride) {
  const int64_t blocks = reach(modulus, last) / stride_;
  if (recipe.kind == Recipe::Kind::doubling) {
    build_levels(blocks);
    return;
  }
  checkpoints_ = block_products(modulus, stride_, blocks, job, true);
  for (int64_t i = 1; i < blocks; ++i)
    checkpoints_[i] = modulus.ring.multiply(checkpoints_[i - 1], checkpoints_[i]);
}

void UnitProducts::build_levels(int64_t blocks) {
  const ModularRing& ring = modulus_.ring;
  Pulse pulse(context_);
  Polynomial level(modulus_.exponent);
  level[0] = 1;
  for (uint64_t unit = 1; unit < modulus_.prime; ++unit, pulse()) {
    for (size_t d = level.size(); d-- > 0;) {
      level[d] = ring.multiply(level[d], unit);
      if (d > 0) ring.add_times(level[d], level[d - 1], modulus_.prime);
    }
  }
  for (; blocks > 0; blocks >>= 1) {
    levels_.push_back(level);
    level = truncated_product(ring, at_double(ring, level, 0), at_double(ring, level, 1), modulus_.exponent);
  }
}

uint64_t UnitProducts::of_blocks(int64_t blocks) const {
  if (blocks == 0) return 1;
  if (levels_.empty()) return checkpoints_[blocks - 1];
  const ModularRing& ring = modulus_.ring;
  uint64_t product = 1;
  for (auto level = levels_.begin(); blocks > 0; ++level, blocks >>= 1) {
    if (blocks % 2 == 0) continue;
    uint64_t value = 0;
    for (size_t d = level->size(); d-- > 0;) {
      value = ring.multiply(value, blocks - 1);
      ring.add(value, (*level)[d]);
    }
    product = ring.multiply(product, value);
  }
  return product;
}

uint64_t UnitProducts::up_to(int64_t n) const {
  const Modulus modulus = modulus_.ring.modulus;
  bool negative = false;
  if (static_cast<uint64_t>(n) > modulus.largest) {
    negative = n / modulus.word() % 2 == 1 && (modulus_.prime > 2 || modulus_.exponent < 3);
    n = static_cast<int64_t>(n % modulus.word());
  }
  const int64_t blocks = n / stride_;
  uint64_t product = of_blocks(blocks);
  if (blocks * stride_ < n)
    product = modulus_.ring.multiply(product, run_product(modulus_, {blocks * stride_ + 1, n}, context_));
  return negative ? modulus.word() - product : product;
}

}  // namespace wc::sparse
