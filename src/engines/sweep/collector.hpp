// Takes what the bands of a pass have read, in order, into the answer or the system's sink.
#pragma once

#include "engines/sweep/band.hpp"
#include "engines/sweep/driver.hpp"
#include "passes/results.hpp"

namespace wc::sweep {

/// Counts with their numbers in the answer.
template <class Value>
using Readings = std::vector<std::pair<int64_t, Value>>;

template <class Value>
using TakeReadings = std::function<void(const Band& band, Readings<Value>& readings)>;

template <class Ring>
class Collector {
 public:
  Collector(const Layout& layout, const Ring& ring, Context& context)
      : layout_(layout),
        ring_(ring),
        context_(context),
        results_(*layout.system, ring, numbers_kept(layout), context) {}

  void operator()(const Band& band, Readings<typename Ring::Value>& readings) {
    if (!layout_.fills_atlas()) {
      if (band.restarts) results_.clear();
      for (const auto& [slot, count] : readings) results_.add(slot, count);
    } else if (!layout_.sinks()) {
      for (auto& [slot, count] : readings) results_.put(slot, std::move(count));
    } else {
      const int64_t cols = layout_.frame.cols();
      Results<Ring> rows(*layout_.system, ring_, static_cast<double>(band.rows * cols), context_);
      for (auto& [slot, count] : readings) rows.put(slot - band.first_row * cols, std::move(count));
      layout_.system->sink(std::move(rows).finish().numbers);
    }
  }

  Results<Ring>& results() { return results_; }
  Answer finish() { return std::move(results_).finish(); }

 private:
  const Layout& layout_;
  Ring ring_;
  Context& context_;
  Results<Ring> results_;
};

}  // namespace wc::sweep
