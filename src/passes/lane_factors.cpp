#include "passes/lane_factors.hpp"

#include <map>

#include "arith/weights.hpp"

namespace wc {
namespace {

void write_factor(const Rational& value, const LaneKernels& kernels, std::byte* out) {
  const auto write = [&](auto lane) { std::memcpy(out, &lane, sizeof lane); };
  if (kernels.holds_floats) {
    const Approx wide = approx_of(value);
    return kernels.bytes == sizeof wide ? write(wide)
                                        : write(std::ldexp(wide.mantissa, static_cast<int>(wide.exponent)));
  }
  const ModularRing ring{kernels.modulus};
  const uint64_t residue = ring.multiply(value_in(ring, value), kernels.factor_unit);
  kernels.bytes == sizeof residue ? write(residue) : write(static_cast<uint32_t>(residue));
}

}  // namespace

LaneFactors::LaneFactors(const Layers& layers, const LaneKernels& kernels, Context& context)
    : size_(kernels.bytes) {
  std::map<const expr::Formula*, std::shared_ptr<std::vector<std::byte>>> known;
  Pulse pulse(context);
  for (const Factor& factor : layers.factors) {
    const expr::Formula& formula = *factor.table->values;
    std::shared_ptr<std::vector<std::byte>>& own = known[&formula];
    if (!own) {
      own = std::make_shared<std::vector<std::byte>>(formula.values().size() * size_);
      for (expr::Label label = 0; label < formula.values().size(); ++label, pulse(64))
        write_factor(formula[label], kernels, own->data() + label * size_);
    }
    values_.push_back(own);
  }
}

}  // namespace wc
