// The order in which the ranked frontier meets the cells, and what each cell does to a state.
//
// A cell with an edge to the right or downwards owns one port of the frontier, which a strand may occupy.
// Closed cells own none, so they shorten every state. A cell with both edges is a fork. Its port does not
// yet say which way the strand leaves, and the case that it uses both is kept apart, as a deferred state
// without the port. That holds the frontier to the board's width rather than one more.
#pragma once

#include <array>
#include <vector>

#include "engines/simple/graph.hpp"
#include "engines/simple/ranked/patterns.hpp"

namespace wc::simple {

/// A layer of states is named by these bits.
enum LayerBit { kDeferred = 1, kStarted = 2, kEnded = 4 };
inline constexpr int kLayers = 8;
inline constexpr int kFinalLayer = kStarted | kEnded;

struct Site {
  bool up = false;
  bool left = false;
  bool down = false;
  bool right = false;
  /// The cell to the left is a fork.
  bool after_fork = false;
  bool opens_row = false;
  bool start = false;
  bool end = false;
  bool stop = false;
  bool required = false;
  /// The layers that exist after it, a bit for each.
  uint8_t layers = 0;
  /// How many ports lie to its left, not counting that of a left neighbour.
  int place = 0;
  /// How many ports there are after it.
  int ports = 0;
  /// It is the last of a few sites in a row that are applied together.
  bool closes_pass = false;
  /// If it closes a pass, a bound on log2 of every count after it. For the last site, that of the answer.
  double bits = 0;

  [[nodiscard]] bool has_port() const { return down || right; }
  [[nodiscard]] bool has_layer(int layer) const { return (layers >> layer & 1) != 0; }
  /// At `place`, it replaces the ports of its left and upper neighbours by that of a fork and its own.
  [[nodiscard]] int ports_in() const { return int{left} + int{up}; }
  [[nodiscard]] int ports_out() const { return int{after_fork} + int{has_port()}; }
};

/// One way to go on at a site. The ports are bits, the leftmost lowest.
struct Turn {
  int from_layer = 0;
  unsigned from_ports = 0;
  int to_layer = 0;
  unsigned to_ports = 0;
  Change change = Change::none;
  /// Where the change is, in strands after those left of the site's `place`.
  int offset = 0;
  /// The route leaves the cell out.
  bool skips = false;
};

/// `layers` are those that exist before the site.
std::vector<Turn> turns_at(const Site& site, uint8_t layers);

struct Sweep {
  std::vector<Site> sites{};
  std::array<Family, kLayers> families{};
  /// The most ports that each layer ever has; -1 if it never exists.
  std::array<int, kLayers> capacity{};
  /// The states after each site.
  std::vector<double> work{};

  [[nodiscard]] int width() const { return *std::max_element(capacity.begin(), capacity.end()); }
  /// A proven bound on log2 of the routes of one move or more, whatever the limit on steps.
  [[nodiscard]] double bits() const { return sites.back().bits; }
};

/// The eight ways to turn and mirror the board.
inline constexpr int kDirections = 8;

/// The graph has nodes, and the links of `four`.
Sweep sweep_in(const Graph& graph, int direction);
Sweep cheapest_sweep(const Graph& graph);

/// The most sites that a pass takes when the frontier has this many ports.
int sites_in_a_pass(int ports);

/// Lowers the bounds to about 6% above the truth on an open board, if there is the memory for it. It takes
/// time 2^width for each site.
Sweep with_tight_bits(Sweep sweep, Context& context);

}  // namespace wc::simple
