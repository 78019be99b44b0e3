// The numbers on one side of a tile, in the form that the tile kernel takes. They grow as needed.
#pragma once

#include "base/buffer.hpp"
#include "base/context.hpp"
#include "engines/sweep/tiles_kernel.hpp"

namespace wc::sweep {

class TileEdge {
 public:
  explicit TileEdge(TileForm form) : form_(form) {}

  /// How many limbs the longest number has; 0 if all are zero.
  [[nodiscard]] int64_t used() const { return used_; }
  /// Room for this many limbs in each number.
  TileSide widened_to(int64_t limbs, Context& context) {
    if (limbs > stride_ - kLeadingZeros) grow(limbs, context);
    return {limbs_.data() + kLeadingZeros, stride_};
  }
  /// Call it after writing limbs below `limbs`.
  void measure(int64_t limbs);

  [[nodiscard]] Integer get(int64_t number) const;
  void set(int64_t number, const Integer& value, Context& context);

 private:
  static constexpr int64_t kLeadingZeros = 8;
  void grow(int64_t limbs, Context& context);

  TileForm form_;
  Buffer<uint64_t> limbs_;
  int64_t stride_ = 0;
  int64_t used_ = 0;
  Lease lease_;
};

}  // namespace wc::sweep
