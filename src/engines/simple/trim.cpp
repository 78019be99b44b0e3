// Cuts away the nodes that no simple route can use. Join a source to every start, a sink to every end, and
// the source to the sink: a route then closes a cycle through that last edge, so it stays in the edge's
// biconnected block. Pockets behind a single cell go, and so does whatever is too far for the step limit.
#include <algorithm>
#include <array>
#include <numeric>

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
  part.counts_cycles = graph.counts_cycles;
  std::vector<int> renamed(graph.size());
  for (int node = 0; node < graph.size(); ++node) {
    renamed[node] = part.size();
    if (keep[node]) part.nodes.push_back(graph.nodes[node]);
  }
  for (int node = 0; node < graph.size(); ++node) {
    if (!keep[node]) continue;
    for (const Link& link : graph.links_of(node)) {
      if (keep[link.node]) part.links.push_back({renamed[link.node], link.out, link.in, link.length});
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
  if (graph.counts_cycles) return surplus == 0;
  if (surplus == 0) return (starts[0] && ends[1]) || (starts[1] && ends[0]);
  return std::abs(surplus) == 1 && starts[surplus > 0] && ends[surplus > 0];
}

void keep_near(const Graph& graph, std::vector<bool>& keep) {
  const std::vector<int> behind = distances(graph, &Node::start, keep);
  const std::vector<int> ahead = distances(graph, &Node::end, keep);
  for (int node = 0; node < graph.size(); ++node)
    keep[node] = behind[node] + ahead[node] <= graph.most_steps();
}

// A node of a cycle has two neighbours, a way in and a way out, and is near enough to a required node.
void keep_cycles(const Graph& graph, std::vector<bool>& keep) {
  if (const auto required = std::ranges::find(graph.nodes, true, &Node::required);
      required != graph.nodes.end()) {
    Graph rooted = graph;
    Node& root = rooted.nodes[required - graph.nodes.begin()];
    root.start = root.end = true;
    keep_near(rooted, keep);
  }
  std::vector<int> doubtful(graph.size());
  std::iota(doubtful.begin(), doubtful.end(), 0);
  while (!doubtful.empty()) {
    const int node = doubtful.back();
    doubtful.pop_back();
    int neighbours = 0;
    bool has_way_in = false;
    bool has_way_out = false;
    for (const Link& link : graph.links_of(node)) {
      if (keep[link.node]) ++neighbours, has_way_in |= link.in != 0, has_way_out |= link.out != 0;
    }
    if (!keep[node] || (neighbours >= 2 && has_way_in && has_way_out)) continue;
    keep[node] = false;
    for (const Link& link : graph.links_of(node)) doubtful.push_back(link.node);
  }
}

}  // namespace

// Four corridor nodes in a row, a - b - c - d, become a - d. Cutting two at a time keeps the nodes' colours.
Graph with_short_corridors(const Graph& graph) {
  Graph cut = graph;
  const auto is_corridor = [&](int node) {
    const Node& own = graph.nodes[node];
    const auto links = graph.links_of(node);
    return !own.start && !own.end && links.size() == 2 && links[0].out == 1 && links[1].out == 1;
  };
  // The link of a corridor node that leads to the other node, or that does not.
  const auto link_of = [&](int node, int other, bool leads_there) -> Link& {
    Link* const first = &cut.links[cut.first_link[node]];
    return (first->node == other) == leads_there ? first[0] : first[1];
  };
  std::vector<bool> keep(graph.size(), true);
  int cells_cut = 0;
  for (int a = 0; a < graph.size() && graph.symmetric; ++a) {
    for (int side = 0; side < 2 && keep[a] && is_corridor(a);) {
      Link& onward = cut.links[cut.first_link[a] + side];
      std::array<int, 4> row{a, onward.node};
      int length = onward.length;
      size_t found = 1;
      for (; found < row.size() && is_corridor(row[found]) && row[found] != link_of(a, row[1], false).node;
           ++found) {
        if (found + 1 == row.size()) continue;
        const Link& next = link_of(row[found], row[found - 1], false);
        row[found + 1] = next.node;
        length += next.length;
      }
      if (found < row.size()) {
        ++side;
        continue;
      }
      link_of(row[3], row[2], true) = {a, 1, 1, length};
      onward = {row[3], 1, 1, length};
      keep[row[1]] = keep[row[2]] = false;
      cells_cut += 2;
      // Whoever passes one node of a corridor passes them all.
      cut.nodes[a].required |= cut.nodes[row[1]].required || cut.nodes[row[2]].required;
    }
  }
  if (cells_cut == 0) return cut;
  cut = induced(cut, keep);
  cut.cells_cut = cells_cut;
  return cut;
}

Graph trimmed(const Graph& graph, std::vector<bool> keep) {
  keep.resize(graph.size(), true);
  if (graph.counts_cycles) {
    keep_cycles(graph, keep);
  } else {
    keep_near(graph, keep);
    keep_block(graph, keep);
  }
  Graph part = induced(graph, keep);
  const int required = part.count(&Node::required);
  const Span steps =
      graph.counts_cycles ? Span{std::max(required, 3), part.size()} : Span{required - 1, part.size() - 1};
  if (required < graph.count(&Node::required) || overlap(part.steps, steps).empty()) return {};
  if (part.steps.lo == steps.hi || required == part.size()) {
    for (Node& node : part.nodes) node.required = true;
    part.steps = {0, kFar};
    if (!colours_allow_a_tour(part)) return {};
  }
  return part;
}

}  // namespace wc::simple
