// Gives the states of a pass in reverse order, from a few that are saved. They are placed by the binomial
// rule of Griewank (1992): with s saved states, C(s + r, r) steps are each taken r times.
#pragma once

#include <cmath>
#include <functional>
#include <vector>

#include "base/context.hpp"

namespace wc {

template <class Snapshot>
class Replay {
 public:
  /// The state `steps` after one that is at the time `from`.
  using Advance =
      std::function<Snapshot(const Snapshot& state, int64_t from, int64_t steps, Context& context)>;

  /// It keeps `slots` states besides the first.
  Replay(Snapshot first, int64_t slots, Advance advance) : slots_(slots), advance_(std::move(advance)) {
    saved_.emplace_back(0, std::move(first));
  }

  /// Cheap while the times fall. The reference lasts until the next call.
  const Snapshot& at(int64_t time, Context& context) {
    while (saved_.back().first > time) saved_.pop_back();
    while (saved_.back().first < time) {
      const int64_t from = saved_.back().first;
      const int64_t free = slots_ + 1 - std::ssize(saved_);
      const int64_t steps = stride(time - from + 1, free);
      Snapshot next = advance_(saved_.back().second, from, steps, context);
      // Only a time that rose finds every slot taken.
      if (free == 0) saved_.pop_back();
      saved_.emplace_back(from + steps, std::move(next));
    }
    return saved_.back().second;
  }

 private:
  // How far past the last saved state to save the next one.
  static int64_t stride(int64_t states, int64_t slots) {
    if (slots <= 1) return states - 1;
    double with_all = 1;
    double with_one_less = 1;
    for (double repeats = 1; with_all < static_cast<double>(states); ++repeats) {
      with_all *= (static_cast<double>(slots) + repeats) / repeats;
      with_one_less *= (static_cast<double>(slots) - 1 + repeats) / repeats;
    }
    return std::max<int64_t>(1, states - std::llround(with_one_less));
  }

  int64_t slots_;
  Advance advance_;
  std::vector<std::pair<int64_t, Snapshot>> saved_;
};

/// How often a replay takes each step, at most.
inline double replay_passes(double states, double slots) {
  double repeats = 1;
  for (double reached = slots + 1; reached < states; reached *= (slots + repeats) / repeats) ++repeats;
  return repeats;
}

}  // namespace wc
