#include "model/costs.hpp"

#include <span>

namespace wc {

Costs::Costs(IntegerTable table) : rows_(table.rows), cols_(table.cols), wide_(std::move(table.values)) {
  if (wide_.empty()) return;
  range_ = {wide_[0], wide_[0]};
  for (const int64_t cost : wide_) {
    range_ = {std::min(range_.lo, cost), std::max(range_.hi, cost)};
    gains_ += std::max<int64_t>(cost, 0);
  }
  if (range_.lo < 0 || range_.hi > UINT8_MAX) return;
  narrow_.resize(wide_.size());
  std::ranges::transform(wide_, narrow_.begin(), [](int64_t cost) { return static_cast<uint8_t>(cost); });
  wide_ = std::vector<int64_t>();
}

Costs::Costs(int64_t rows, int64_t cols, Buffer<uint8_t> bytes)
    : rows_(rows), cols_(cols), narrow_(std::move(bytes)) {
  uint8_t least = UINT8_MAX;
  uint8_t most = 0;
  const auto take = [&](auto block) {
    uint16_t sum = 0;
    for (const uint8_t cost : block) {
      least = cost < least ? cost : least;
      most = cost > most ? cost : most;
      sum += cost;
    }
    gains_ += sum;
  };
  // The compiler uses vectors for a block of fixed size, and the sum of so few fits 16 bits.
  constexpr size_t kBlock = 256;
  std::span<const uint8_t> left = narrow_;
  for (; left.size() >= kBlock; left = left.subspan(kBlock)) take(left.first<kBlock>());
  take(left);
  range_ = {least, most};
}

}  // namespace wc
