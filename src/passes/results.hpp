// Collects what a pass reads into an Answer, and applies the objective to it.
#pragma once

#include "arith/best_ring.hpp"
#include "base/context.hpp"
#include "model/answer.hpp"
#include "system/system.hpp"

namespace wc {

/// A route of less merit does not count.
inline int64_t least_merit(const System& system) {
  return system.objective && system.objective->limit ? kNeutralMerit - *system.objective->limit : 1;
}

/// Gives the answer the length or the cost of the best routes, which have this merit.
inline void report_best(const Objective& objective, int64_t merit, Answer& answer) {
  const int64_t total = kNeutralMerit - merit;
  if (objective.is_length()) {
    answer.length = Length{total - 1, 0};
  } else {
    answer.cost = objective.sign * total;
  }
}

template <class Ring>
class Results {
 public:
  using Value = typename Ring::Value;

  /// A count or a series is summed up with `add`. An atlas of `cells` cells is filled once with `put`.
  Results(const System& system, const Ring& ring, double cells, Context& context)
      : system_(system), ring_(ring), context_(context) {
    const bool atlas = is_atlas(system.task);
    const double slots = atlas ? cells : std::max(system.numbers(), 1.0);
    bytes_ = slots * (Numbers::bytes_each(system.arithmetic) + (atlas ? 0 : sizeof(Value)));
    lease_ = context.reserve(bytes_, "the answer");
    numbers_ = Numbers::zeros(system.arithmetic, static_cast<size_t>(slots));
    if (!atlas) sums_.resize(numbers_.size());
  }

  void add(int64_t slot, const Value& value) {
    const double before = Ring::heap_bytes(sums_[slot]);
    ring_.add(sums_[slot], value);
    charge(Ring::heap_bytes(sums_[slot]) - before);
  }

  void put(int64_t slot, Value value) {
    charge(Ring::heap_bytes(value));
    if constexpr (kKeepsBest<Ring>) {
      if (counts(value)) numbers_.set(slot, std::move(value.count));
    } else {
      numbers_.set(slot, std::move(value));
    }
  }

  /// Forgets the sums so far.
  void clear() { std::ranges::fill(sums_, Value{}); }

  /// For traffic, where each cell counts only the routes that are as good as the best of all.
  void keep_as_good_as(const Value& all_routes) {
    if constexpr (kKeepsBest<Ring>) least_merit_ = std::max(least_merit_, all_routes.merit);
  }

  Answer finish() && {
    Answer answer;
    if constexpr (kKeepsBest<Ring>) {
      if (system_.task == Task::count && counts(sums_[0]))
        report_best(*system_.objective, sums_[0].merit, answer);
    }
    for (size_t slot = 0; slot < sums_.size(); ++slot) {
      bytes_ -= Ring::heap_bytes(sums_[slot]);
      put(static_cast<int64_t>(slot), std::move(sums_[slot]));
    }
    if (system_.task == Task::count) answer.count = numbers_.at(0);
    if (system_.task != Task::count) answer.numbers = std::move(numbers_);
    return answer;
  }

 private:
  [[nodiscard]] bool counts(const Value& best) const { return best.merit >= least_merit_; }

  void charge(double more) {
    if (more != 0 && (bytes_ += more) > lease_.bytes())
      context_.resize(lease_, 1.05 * bytes_, "the exact answer (--mod and --approx keep it small)");
  }

  const System& system_;
  Ring ring_;
  Context& context_;
  double bytes_ = 0;
  Lease lease_;
  Numbers numbers_;
  std::vector<Value> sums_;
  int64_t least_merit_ = least_merit(system_);
};

}  // namespace wc
