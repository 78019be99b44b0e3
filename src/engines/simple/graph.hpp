// A question about simple routes as a graph, which is all that the frontier engines see of it.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "system/system.hpp"

namespace wc::simple {

/// What a Graph expresses.
inline constexpr unsigned kGraphFeatures =
    kAnyGeometry | kNoRepeats | kFullCover | kLengths | kRequiredCells | kAbsorbingEnds | kWalls | kClosed;
/// A limit on nodes also limits links, to this many times as many.
inline constexpr int64_t kLinksForEachNode = 16;
inline constexpr int kUnreachable = INT32_MAX / 4;

struct Node {
  Cell cell;
  bool start = false;
  bool end = false;
  /// No move leaves it.
  bool stop = false;
  /// Every route visits it.
  bool required = false;
};

/// How many moves lead to a neighbour, and how many from it.
struct Link {
  int node = 0;
  uint64_t out = 0;
  uint64_t in = 0;
  /// In moves. It is more than 1 only for a corridor that was cut short.
  int length = 1;
};

/// A graph without nodes has no route.
struct Graph {
  /// Sorted by cell.
  std::vector<Node> nodes;
  /// A node's links follow the order of the moves; those with `out` 0 come last.
  std::vector<Link> links;
  std::vector<int> first_link{0};
  /// The numbers of moves that a route may have.
  Span steps{0, kFar};
  /// Every link has `out` equal to `in`.
  bool symmetric = false;
  /// The moves are those of `four`.
  bool planar = false;
  /// The routes are cycles. Then no node is a start or an end, and no link has more than one way.
  bool counts_cycles = false;
  /// The cells that were cut out of corridors.
  int cells_cut = 0;

  [[nodiscard]] int size() const { return static_cast<int>(nodes.size()); }
  [[nodiscard]] std::span<const Link> links_of(int node) const {
    return {links.data() + first_link[node], links.data() + first_link[node + 1]};
  }
  /// -1 if the cell is no node.
  [[nodiscard]] int find(Cell cell) const;
  [[nodiscard]] int count(bool Node::*flag) const;
  /// Whether `steps` excludes some simple route of one move or more.
  [[nodiscard]] bool limits_steps() const {
    return counts_cycles ? steps.lo > 3 || steps.hi < size() + cells_cut
                         : steps.lo > 1 || steps.hi < size() + cells_cut - 1;
  }
  /// No route that counts has more moves.
  [[nodiscard]] int most_steps() const {
    return static_cast<int>(std::min<int64_t>(steps.hi, size() + cells_cut));
  }
  /// With room for the copies and tables that an engine derives from it.
  [[nodiscard]] double bytes() const;
};

/// Whether these are the moves of `four`, in any order.
bool is_four(const Moves& moves);

/// The cells that the starts reach, or nothing if they are more than `most_nodes`. For an atlas or a series
/// along a line, every cell that the task turns into an end or a start is one.
std::optional<Graph> explore(const System& system, int most_nodes, Context* context = nullptr);

/// Drops the nodes that no simple route can use, and those that `keep` excludes, if it is given.
Graph trimmed(const Graph& graph, std::vector<bool> keep = {});

/// The same routes, with each long corridor cut down to a few nodes. Only the hashed frontier reads their
/// lengths.
Graph with_short_corridors(const Graph& graph);

/// Without the links that go only one way.
Graph two_way_part(const Graph& graph);

/// The fewest moves from a start to each node, or from each node to an end.
std::vector<int> distances(const Graph& graph, bool Node::*from, const std::vector<bool>& keep = {});

/// A side for each node such that every link crosses, or nothing if there is an odd cycle.
std::optional<std::vector<bool>> two_colouring(const Graph& graph);

/// No route has fewer moves. If `length_stride` is 2, every route's moves have this parity.
int fewest_moves(const Graph& graph);
/// 2 if the parity of a route's moves is fixed, and else 1.
int length_stride(const Graph& graph);

/// The nodes that are a whole route by themselves. The frontier engines count only the longer routes.
std::vector<int> lone_routes(const Graph& graph);

/// A proven upper bound on log2 of the number of routes, in time linear in the graph.
double rough_bits(const Graph& graph);

}  // namespace wc::simple
