#include "engines/simple/backtracking/symmetry.hpp"

#include <algorithm>
#include <array>

namespace wc::simple {
namespace {

// The images of the three axes.
using LinearMap = std::array<Cell, 3>;

std::optional<Symmetry> symmetry_by(const LinearMap& map, const Graph& graph, Cell centre) {
  Symmetry images(graph.size());
  for (int node = 0; node < graph.size(); ++node) {
    const Cell from = graph.nodes[node].cell - centre;
    images[node] = graph.find(centre + from.row * map[0] + from.col * map[1] + from.z * map[2]);
    if (images[node] < 0 || graph.nodes[images[node]].end != graph.nodes[node].end) return {};
  }
  for (int node = 0; node < graph.size(); ++node) {
    for (const Link& link : graph.links_of(node)) {
      if (std::ranges::count(graph.links_of(images[node]), images[link.node], &Link::node) == 0) return {};
    }
  }
  return images;
}

}  // namespace

std::vector<Symmetry> symmetries_about(const Graph& graph, int centre, Context& context) {
  std::vector<Symmetry> group;
  std::array<int, 3> axes{0, 1, 2};
  do {
    for (int flips = 0; flips < 8; ++flips, context.poll()) {
      LinearMap map{};
      for (int axis = 0; axis < 3; ++axis) coordinate(map[axis], axes[axis]) = 1 - 2 * (flips >> axis & 1);
      std::optional<Symmetry> found = symmetry_by(map, graph, graph.nodes[centre].cell);
      if (found && std::ranges::count(group, *found) == 0) group.push_back(std::move(*found));
    }
  } while (std::ranges::next_permutation(axes).found);
  return group;
}

}  // namespace wc::simple
