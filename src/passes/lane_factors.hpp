// The values of a factor, as the lanes of a kernel multiply by them.
#pragma once

#include <cstring>

#include "passes/lane_kernel.hpp"

namespace wc {

class LaneFactors {
 public:
  /// Under a modulus, every denominator has an inverse. In floats no value is negative.
  LaneFactors(const Layers& layers, const LaneKernels& kernels, Context& context);

  /// `kernels.bytes` of them.
  [[nodiscard]] const std::byte* bytes(size_t factor, expr::Label label) const {
    return values_[factor]->data() + label * size_;
  }

 private:
  size_t size_;
  /// Factors of one formula share theirs.
  std::vector<std::shared_ptr<const std::vector<std::byte>>> values_;
};

}  // namespace wc
