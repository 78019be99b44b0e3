// For each cell, the sums of costs that a route which counts can have there. One pass finds the least and the
// greatest sum up to each cell, and one pass back those still to come. On random costs this leaves about a
// fifth of a budget. Time O(cells * moves). Memory O(cells).
#pragma once

#include "engines/sweep/layout.hpp"

namespace wc::sweep {

class SumWindows {
 public:
  /// Null if the sums have no bound that fits 64 bits.
  static std::shared_ptr<const SumWindows> of(const Layout& layout, Context& context);

  /// If not, every cell has the same window, which also holds every sum before a cell is paid for.
  [[nodiscard]] bool varies() const { return !windows_.empty(); }
  /// Whether a window's lowest sum stands for all lower ones too, since any route on from them is in budget.
  [[nodiscard]] bool folds() const { return folds_; }
  /// With the cell's own cost.
  [[nodiscard]] Span at(Cell cell) const { return varies() ? windows_[box_.index(cell)] : common_; }

  [[nodiscard]] int64_t widest() const { return widest_; }
  [[nodiscard]] double mean_width() const { return mean_width_; }
  [[nodiscard]] double bytes() const { return 2 * lease_.bytes(); }

 private:
  void narrow(const Layout& layout, Context& context);

  Box box_;
  Span common_;
  std::vector<Span> windows_;
  Lease lease_;
  bool folds_ = false;
  int64_t widest_ = 1;
  double mean_width_ = 0;
};

/// Costs and sums are cut to this size, which is past every window, so that adding two cannot overflow.
inline int64_t saturated(int64_t sum) { return std::clamp(sum, -4 * kFar, 4 * kFar); }

}  // namespace wc::sweep
