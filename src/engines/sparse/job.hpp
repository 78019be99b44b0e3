// The progress of a count whose stages were each given an estimate.
#pragma once

#include <algorithm>
#include <atomic>

#include "base/context.hpp"

namespace wc::sparse {

struct Cost {
  double seconds = 0;
  double bytes = 0;
};

/// Whether a faster way may take so much memory: half of the cap. Finding the default cap reads files, so
/// a small size is let through without.
inline bool is_affordable(const Cost& cost, const Context& context) {
  constexpr double kNegligibleBytes = 1 << 23;
  return (!context.control().memory && cost.bytes < kNegligibleBytes) ||
         cost.bytes < context.memory_cap() / 2;
}

class Job {
 public:
  Job(Context& context, double seconds) : context_(context), seconds_(seconds) {}

  [[nodiscard]] Context& context() const { return context_; }
  /// Reports that work estimated at `seconds` is done. Any thread may call it.
  void advance(double seconds) { context_.report(std::min(1.0, (done_ += seconds) / seconds_)); }

 private:
  Context& context_;
  double seconds_;
  std::atomic<double> done_ = 0;
};

}  // namespace wc::sparse
