// Finds routes by their rank, given how many routes go on from each state. At each step the walk skips the
// routes that begin with an earlier move: time O(moves * length) for each route, besides the counts.
#pragma once

#include "arith/best_ring.hpp"
#include "passes/selection.hpp"
#include "system/system.hpp"

namespace wc::routes {

/// A state just before a route lands on its cell, or flies over it.
struct Arrival {
  Cell cell;
  int layer = 0;
  int64_t sum = 0;
  int64_t steps = 0;
};

/// What a backward pass knows. It comes in parts, and a route never returns to an earlier part.
class OnwardCounts {
 public:
  virtual ~OnwardCounts() = default;

  /// Of each listed start, in its first layer. The merit is kNeutralMerit without an objective.
  [[nodiscard]] virtual std::vector<Best<Integer>> from_starts(Context& context) = 0;

  /// The cell lies in the system's reach.
  [[nodiscard]] virtual int64_t part_of(const Arrival& arrival) const = 0;
  /// Until the next call, `at` may be asked about what lies one move on from a state of this part.
  virtual void load(int64_t part, std::span<const Arrival> walkers, Context& context) = 0;
  virtual void at(const Arrival& arrival, Best<Integer>& count) const = 0;

  /// False if loading a part again costs nothing.
  [[nodiscard]] virtual bool recounts() const = 0;
};

/// Whether the task is to pick a known number of routes, in a way that `rank_routes` serves.
bool can_rank(const System& system);

/// How many routes walk through the parts together, and the memory that they take.
struct Batch {
  int64_t routes = 1;
  double bytes = 0;
};
Batch batch_for(const System& system, bool recounts, const Context& context);

Answer rank_routes(const SharedSystem& system, std::unique_ptr<OnwardCounts> onward, Context& context);

}  // namespace wc::routes
