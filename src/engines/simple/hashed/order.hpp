// The order in which the hashed frontier takes the nodes. The frontier holds the nodes not yet taken that
// have a taken neighbour, and the work grows exponentially with its width.
#pragma once

#include "engines/simple/graph.hpp"

namespace wc::simple {

/// A key has a byte for each of these, one for the node being taken, and one for flags.
inline constexpr int kWidestFrontier = 22;

struct Order {
  std::vector<int> nodes;
  int width = 0;
  /// A guess at the states of all steps together.
  double work = 0;
  /// A guess at the states of the largest step.
  double peak = 0;
  /// The factor on the states for each node of the frontier.
  double growth = 1;
  /// If not empty, the slot that each node must have.
  std::vector<int> slots{};
};

/// The best of sweeps along each axis and diagonal, and of greedy orders, which follow the corridors of a
/// maze. Nothing if all are too wide. For a series, it keeps to an axis unless that loses much, so that the
/// terms begin alike.
std::optional<Order> cheapest_order(const Graph& graph, bool is_for_series = false);

/// By rising dot(heading, cell).
std::optional<Order> order_along(const Graph& graph, Cell heading);

}  // namespace wc::simple
