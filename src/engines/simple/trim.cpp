// Cuts away the nodes that no simple route can use. Join a source to every start, a sink to every end, and
// the source to the sink: a route then closes a cycle through that last edge, so it stays in the edge's
// biconnected block. Pockets behind a single cell go, and so does whatever is too far for the step limit.
#include <algorithm>
#include <array>

#include "engines/simple/graph.hpp"

namespace wc::simple {
namespace {

// Hopcroft and Tarjan's search, begun along the edge from the source to the sink.
void keep_block(const Graph& graph, std::vector<bool>& keep) {
  constexpr int kSource = 1;
  constexpr int kSink = 2;
  std::vector<int> order(graph.size(), 0);
  std::vector<int> low(graph.size());
  std::vector<int> next_link(graph.first_link);
  std::vector<int> path;
  std::vector<int> block;
  int visited = kSink;
  const auto enter = [&](int node) {
    order[node] = ++visited;
    low[node] = graph.nodes[node].start ? kSource : graph.nodes[node].end ? kSink : visited;
    path.push_back(node);
    block.push_back(node);
  };
  for (int root = 0; root < graph.size(); ++root) {
    if (keep[root] && graph.nodes[root].end && order[root] == 0) enter(root);
    while (!path.empty()) {
      const int node = path.back();
      if (next_link[node] < graph.first_link[node + 1]) {
        const int other = graph.links[next_link[node]++].node;
        if (!keep[other]) continue;
        if (order[other] == 0) {
          enter(other);
        } else {
          low[node] = std::min(low[node], order[other]);
        }
        continue;
      }
      path.pop_back();
      if (!path.empty()) low[path.back()] = std::min(low[path.back()], low[node]);
      if (low[node] < (path.empty() ? kSink : order[path.back()])) continue;
      while (!block.empty() && order[block.back()] >= order[node]) block.pop_back();
    }
  }
  keep.assign(graph.size(), false);
  for (const int node : block) keep[node] = true;
}

Graph induced(const Graph& graph, const std::vector<bool>& keep) {
  Graph part;
  part.steps = graph.steps;
  part.symmetric = graph.symmetric;
  part.planar = graph.planar;
  std::vector<int> renamed(graph.size());
  for (int node = 0; node < graph.size(); ++node) {
    renamed[node] = part.size();
    if (keep[node]) part.nodes.push_back(graph.nodes[node]);
  }
  for (int node = 0; node < graph.size(); ++node) {
    if (!keep[node]) continue;
    for (const Link& link : graph.links_of(node)) {
      if (keep[link.node]) part.links.push_back({renamed[link.node], link.out, link.in});
    }
    part.first_link.push_back(static_cast<int>(part.links.size()));
  }
  return part;
}

// A route changes colour with every move. That decides many Hamiltonian questions at once.
bool colours_allow_a_tour(const Graph& graph) {
  const std::optional<std::vector<bool>> colours = two_colouring(graph);
  if (!colours) return true;
  std::array<bool, 2> starts{};
  std::array<bool, 2> ends{};
  int surplus = 0;
  for (int node = 0; node < graph.size(); ++node) {
    const bool colour = (*colours)[node];
    starts[colour] |= graph.nodes[node].start;
    ends[colour] |= graph.nodes[node].end;
    surplus += colour ? 1 : -1;
  }
  if (surplus == 0) return (starts[0] && ends[1]) || (starts[1] && ends[0]);
  return std::abs(surplus) == 1 && starts[surplus > 0] && ends[surplus > 0];
}

}  // namespace

Graph trimmed(const Graph& graph, std::vector<bool> keep) {
  keep.resize(graph.size(), true);
  const std::vector<int> behind = distances(graph, &Node::start, keep);
  const std::vector<int> ahead = distances(graph, &Node::end, keep);
  const int64_t most_steps = std::min<int64_t>(graph.steps.hi, graph.size());
  for (int node = 0; node < graph.size(); ++node) keep[node] = behind[node] + ahead[node] <= most_steps;
  keep_block(graph, keep);
  Graph part = induced(graph, keep);
  const int required = part.count(&Node::required);
  if (required < graph.count(&Node::required) || overlap(part.steps, {required - 1, part.size() - 1}).empty())
    return {};
  if (part.steps.lo == part.size() - 1 || required == part.size()) {
    for (Node& node : part.nodes) node.required = true;
    part.steps = {0, kFar};
    if (!colours_allow_a_tour(part)) return {};
  }
  return part;
}

}  // namespace wc::simple
