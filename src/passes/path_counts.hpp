// Counts the paths from the seeds to each state of a trimmed network, in any arithmetic.
#pragma once

#include <vector>

#include "arith/rings.hpp"
#include "passes/network.hpp"

namespace wc::network {

/// Counts that may outlive their Context.
template <class Value>
struct FinishedCounts {
  std::vector<Value> values;
  Lease table;
  Lease digits;
};

template <class Ring>
class PathCounts {
 public:
  PathCounts(const Network& network, Context& context)
      : context_(context),
        table_(context.reserve(static_cast<double>(network.states() * sizeof(Value)), kWhat)),
        values_(network.states()),
        infinite_(network.states()) {}

  using Value = typename Ring::Value;
  Value& operator[](StateId state) { return values_[state]; }
  /// Whether a cycle leads to the state. Its value then means nothing.
  std::vector<bool>& infinite() { return infinite_; }

  /// Charges a finished count's digits against the memory cap.
  void charge(StateId state) {
    const double bytes = Ring::heap_bytes(values_[state]);
    pulse_(1 + static_cast<int64_t>(bytes) / 64);
    // Twice, for the counts that are still being added up.
    if (2 * (held_ += bytes) > digits_.bytes()) context_.resize(digits_, 2.1 * held_, kWhat);
  }
  void release(StateId state) {
    held_ -= Ring::heap_bytes(values_[state]);
    [[maybe_unused]] const Value gone = std::move(values_[state]);
  }
  FinishedCounts<Value> finished() && { return {std::move(values_), std::move(table_), std::move(digits_)}; }

 private:
  static constexpr std::string_view kWhat = "the counts (--mod and --approx keep them small)";
  Context& context_;
  Pulse pulse_{context_};
  Lease table_;
  Lease digits_;
  double held_ = 0;
  std::vector<Value> values_;
  std::vector<bool> infinite_;
};

/// Each state, in fill order, adds its count to those it leads to. Without `keep_all`, only the
/// terminals' counts outlive their use.
template <class Ring>
PathCounts<Ring> push_counts(const Network& network, const Moves& moves, Ring ring, bool keep_all,
                             Context& context) {
  PathCounts<Ring> counts(network, context);
  counts.infinite().flip();
  std::vector<bool> kept(network.states(), keep_all);
  for (const Port& terminal : network.terminals) kept[terminal.state] = true;
  for (const Port& seed : network.seeds) counts[seed.state] = ring.from(1);
  for (const StateId state : fill_order(network, context)) {
    counts.infinite()[state] = false;
    counts.charge(state);
    for (const Edge& edge : network.from(state))
      ring.add_times(counts[edge.to], counts[state], edge.ways(moves));
    if (!kept[state]) counts.release(state);
  }
  return counts;
}

/// The same counts by memoised depth-first search: each state sums those that lead to it, and meeting a
/// state that is still open proves a cycle.
template <class Ring>
PathCounts<Ring> pull_counts(const Network& network, const Moves& moves, Ring ring, Context& context) {
  enum class Mark : uint8_t { fresh, open, done };
  const Network feeders = reversed(network, context);
  PathCounts<Ring> counts(network, context);
  for (const Port& seed : network.seeds) counts[seed.state] = ring.from(1);
  std::vector<Mark> marks(network.states(), Mark::fresh);
  std::vector<std::pair<StateId, uint32_t>> stack;
  for (const Port& terminal : network.terminals) {
    if (marks[terminal.state] == Mark::fresh) stack.emplace_back(terminal.state, 0);
    while (!stack.empty()) {
      const auto [state, summed] = stack.back();
      marks[state] = Mark::open;
      if (summed == feeders.from(state).size()) {
        marks[state] = Mark::done;
        counts.charge(state);
        stack.pop_back();
      } else if (const Edge feeder = feeders.from(state)[summed]; marks[feeder.to] == Mark::fresh) {
        stack.emplace_back(feeder.to, 0);
      } else {
        if (marks[feeder.to] == Mark::open || counts.infinite()[feeder.to]) counts.infinite()[state] = true;
        if (!counts.infinite()[state]) ring.add_times(counts[state], counts[feeder.to], feeder.ways(moves));
        ++stack.back().second;
      }
    }
  }
  return counts;
}

}  // namespace wc::network
