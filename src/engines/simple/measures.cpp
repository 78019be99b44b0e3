// What can be told of a graph's routes without counting them.
#include <algorithm>
#include <array>
#include <cmath>

#include "engines/simple/graph.hpp"

namespace wc::simple {

std::vector<int> distances(const Graph& graph, bool Node::*from, const std::vector<bool>& keep) {
  const bool forward = from == &Node::start;
  std::vector<int> distance(graph.size(), kUnreachable);
  std::vector<int> queue;
  const auto reach = [&](int node, int moves) {
    if (distance[node] != kUnreachable || !(keep.empty() || keep[node])) return;
    distance[node] = moves;
    queue.push_back(node);
  };
  for (int node = 0; node < graph.size(); ++node) {
    if (graph.nodes[node].*from) reach(node, 0);
  }
  for (size_t next = 0; next < queue.size();) {
    const int node = queue[next++];
    for (const Link& link : graph.links_of(node)) {
      if ((forward ? link.out : link.in) != 0 && !graph.nodes[forward ? node : link.node].stop) {
        reach(link.node, distance[node] + 1);
      }
    }
  }
  return distance;
}

std::optional<std::vector<bool>> two_colouring(const Graph& graph) {
  std::vector<bool> colours(graph.size());
  std::vector<bool> seen(graph.size());
  std::vector<int> stack;
  for (int root = 0; root < graph.size(); ++root) {
    if (!seen[root]) stack.push_back(root);
    seen[root] = true;
    while (!stack.empty()) {
      const int node = stack.back();
      stack.pop_back();
      for (const Link& link : graph.links_of(node)) {
        if (seen[link.node] && colours[link.node] == colours[node]) return std::nullopt;
        if (seen[link.node]) continue;
        seen[link.node] = true;
        colours[link.node] = !colours[node];
        stack.push_back(link.node);
      }
    }
  }
  return colours;
}

int fewest_moves(const Graph& graph) {
  if (graph.counts_cycles) return two_colouring(graph) ? 4 : 3;
  const std::vector<int> behind = distances(graph, &Node::start);
  const std::vector<int> ahead = distances(graph, &Node::end);
  int fewest = graph.size();
  for (int node = 0; node < graph.size(); ++node) fewest = std::min(fewest, behind[node] + ahead[node]);
  for (int node = 0; node < graph.size(); ++node) {
    if (graph.nodes[node].required) fewest = std::max(fewest, behind[node] + ahead[node]);
  }
  return fewest;
}

// Each move has one black node, so the moves number the sides of the black nodes. If the starts have one
// colour, and the ends too, that fixes their parity: of a whole route, and of the part behind a frontier.
int length_stride(const Graph& graph) {
  const std::optional<std::vector<bool>> colours = two_colouring(graph);
  if (!colours) return 1;
  std::array<std::array<bool, 2>, 2> seen{};
  for (int node = 0; node < graph.size(); ++node) {
    seen[0][(*colours)[node]] |= graph.nodes[node].start;
    seen[1][(*colours)[node]] |= graph.nodes[node].end;
  }
  return (seen[0][0] && seen[0][1]) || (seen[1][0] && seen[1][1]) ? 1 : 2;
}

std::vector<int> lone_routes(const Graph& graph) {
  std::vector<int> lone;
  const int required = graph.count(&Node::required);
  for (int i = 0; i < graph.size() && graph.steps.contains(0); ++i) {
    const Node& node = graph.nodes[i];
    if (node.start && node.end && required == int{node.required}) lone.push_back(i);
  }
  return lone;
}

// Three bounds on the routes between one start and one end. A route is fixed by the move that it makes from
// each node, or by its sequence of moves. And the edges of two routes differ by an element of the cycle
// space, whose dimension is at most the number of links that do not join a node to its first earlier one.
double rough_bits(const Graph& graph) {
  double by_nodes = 0;
  double by_cycles = 0;
  double widest = 1;
  double most_ways = 1;
  for (int node = 0; node < graph.size(); ++node) {
    double ways = 0;
    int earlier = 0;
    for (const Link& link : graph.links_of(node)) {
      ways += static_cast<double>(link.out);
      most_ways = std::max(most_ways, static_cast<double>(link.out));
      earlier += int{link.node < node};
    }
    by_nodes += std::log2(1 + ways);
    by_cycles += std::max(0, earlier - 1);
    // After the first move, one link of a symmetric graph leads back.
    widest = std::max(widest, ways - int{graph.symmetric});
  }
  const auto steps = static_cast<double>(std::min<int64_t>(graph.steps.hi, graph.size()));
  const double by_steps = steps * std::log2(widest) + std::log2(steps + 1) + 1;
  const double pairs = std::max(1.0, 1.0 * graph.count(&Node::start) * graph.count(&Node::end));
  const double roots = graph.counts_cycles ? std::log2(graph.size() + 1.0) : 0;
  return std::log2(pairs) + std::min({by_nodes, by_steps + roots, by_cycles + steps * std::log2(most_ways)});
}

}  // namespace wc::simple
