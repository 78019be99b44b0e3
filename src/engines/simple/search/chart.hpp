// Where walks can go if they may revisit cells. Simple routes are among them, so it bounds their future.
#pragma once

#include <string>

#include "engines/simple/graph.hpp"
#include "system/state_machine.hpp"

namespace wc::simple {

/// A place is a node, or, in a fine chart, a node with the counters of every rule but the limit on steps.
struct Chart {
  std::vector<int> node_of;
  /// The fewest moves after which a walk from the place can stop.
  std::vector<int> to_end;
  /// The arcs of each place, in the order of routes.
  std::vector<int> first_arc{0};
  std::vector<int> targets;
  std::vector<int> moves;
  /// The place where each node starts a route, or -1.
  std::vector<int> start_of;
  Lease lease;

  [[nodiscard]] int size() const { return static_cast<int>(node_of.size()); }
};

/// Its places are the graph's nodes, and it has every move that any state can make.
Chart coarse_chart(System system, const Graph& graph, Context& context);
/// Nothing if no rule has a counter, or if the counters have too many values.
std::optional<Chart> fine_chart(const StateMachine& machine, const Graph& graph, Context& context);

/// Seven bits a byte, so that most keys fit inside the string itself.
inline void append_number(std::string& key, uint64_t number) {
  for (; number >= 0x80; number >>= 7) key.push_back(static_cast<char>(number | 0x80));
  key.push_back(static_cast<char>(number));
}
void append_counters(std::string& key, const State& state);

inline bool has_counters(const System& system) {
  return system.counter || !system.automata.empty() || system.cell_rule;
}

}  // namespace wc::simple
