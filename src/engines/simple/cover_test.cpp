#include "engines/simple/cover_test.hpp"

#include <algorithm>

namespace wc::simple {

CoverTest::CoverTest(const Graph& graph) : graph_(graph) {
  if (graph.count(&Node::required) == graph.size())
    colours_ = two_colouring(graph).value_or(std::vector<bool>());
  if (!colours_.empty()) partners_.assign(graph.size() + 1, {-1, -1});
}

bool CoverTest::passes(const std::vector<uint8_t>& visited, int last, int required_left,
                       const std::function<bool(int)>& is_end) {
  return pockets_nest(visited, last, required_left, is_end) &&
         (colours_.empty() || degrees_fit(visited, last, required_left, is_end));
}

// A pocket is a part behind a single node, which a route cannot leave again. So the pockets with required
// nodes must lie inside each other, and hold an end. They are found by Hopcroft and Tarjan's search.
bool CoverTest::pockets_nest(const std::vector<uint8_t>& visited, int last, int required_left,
                             const std::function<bool(int)>& is_end) {
  struct Visit {
    int node;
    int next_link;
    int low;
    // Of its subtree.
    int required = 0;
    bool has_end = false;
    int innermost_pockets = 0;
  };
  std::vector<int> order(graph_.size(), 0);
  int met = order[last] = 1;
  std::vector<Visit> path{{last, graph_.first_link[last], 1}};
  while (true) {
    Visit& top = path.back();
    if (top.next_link < graph_.first_link[top.node + 1]) {
      const int other = graph_.links[top.next_link++].node;
      if (order[other] != 0) {
        top.low = std::min(top.low, order[other]);
      } else if (visited[other] == 0) {
        order[other] = ++met;
        path.push_back(
            {other, graph_.first_link[other], met, int{graph_.nodes[other].required}, is_end(other)});
      }
      continue;
    }
    if (path.size() == 1) return top.required == required_left && top.innermost_pockets <= 1;
    Visit left = top;
    path.pop_back();
    Visit& parent = path.back();
    if (left.low >= order[parent.node] && left.required > 0) {
      if (!left.has_end) return false;
      left.innermost_pockets = std::max(left.innermost_pockets, 1);
    }
    parent.low = std::min(parent.low, left.low);
    parent.required += left.required;
    parent.has_end = parent.has_end || left.has_end;
    parent.innermost_pockets += left.innermost_pockets;
  }
}

// The rest of a tour gives each free node two links, and one each to its first node and to a sink behind its
// end. Between two colours that is a matching problem. The last solution is kept, so little of it needs
// mending.
bool CoverTest::degrees_fit(const std::vector<uint8_t>& visited, int last, int required_left,
                            const std::function<bool(int)>& is_end) {
  const int sink = graph_.size();
  const bool end_colour = colours_[last] != (required_left % 2 == 1);
  needs_.assign(sink + 1, 1);
  leads_to_sink_.assign(sink + 1, 0);
  for (int node = 0; node < sink; ++node) {
    needs_[node] = visited[node] == 0 ? 2 : int{node == last};
    leads_to_sink_[node] =
        static_cast<uint8_t>(visited[node] == 0 && colours_[node] == end_colour && is_end(node));
  }
  const auto links_of = [&](int node) { return int{partners_[node][0] >= 0} + int{partners_[node][1] >= 0}; };
  for (int node = 0; node <= sink; ++node) {
    for (const int partner : std::array(partners_[node])) {
      if (partner >= 0 && (links_of(node) > needs_[node] || (partner == sink && leads_to_sink_[node] == 0)))
        toggle(node, partner);
    }
  }
  for (int node = 0; node < sink; ++node) {
    while (colours_[node] == end_colour && links_of(node) < needs_[node]) {
      if (!augment(node)) return false;
    }
  }
  return true;
}

// Looks breadth first for a path of new and old links in turn, from the node to one of the other colour that
// lacks a link.
bool CoverTest::augment(int node) {
  const int sink = graph_.size();
  std::vector<int> before(sink + 1, -1);
  std::vector<int> queue{before[node] = node};
  const auto reaches_a_lack = [&](int from, int to) {
    const std::array<int, 2>& partners = partners_[to];
    if (before[to] >= 0 || needs_[to] == 0 || partners[0] == from || partners[1] == from) return false;
    before[to] = from;
    if (int{partners[0] >= 0} + int{partners[1] >= 0} < needs_[to]) return true;
    for (const int partner : partners) {
      if (partner >= 0 && before[partner] < 0) before[partner] = to, queue.push_back(partner);
    }
    return false;
  };
  int found = -1;
  for (size_t next = 0; next < queue.size() && found < 0; ++next) {
    const int from = queue[next];
    if (leads_to_sink_[from] != 0 && reaches_a_lack(from, sink)) found = sink;
    for (const Link& link : graph_.links_of(from)) {
      if (found < 0 && reaches_a_lack(from, link.node)) found = link.node;
    }
  }
  if (found < 0) return false;
  // The old links go first, to make room.
  for (int at = before[found]; at != node; at = before[before[at]]) toggle(at, before[at]);
  for (int at = found; at != node; at = before[before[at]]) toggle(at, before[at]);
  return true;
}

void CoverTest::toggle(int a, int b) {
  const bool are_linked = partners_[a][0] == b || partners_[a][1] == b;
  for (const auto& [own, other] : {std::pair(a, b), std::pair(b, a)})
    *std::ranges::find(partners_[own], are_linked ? other : -1) = are_linked ? -1 : other;
}

}  // namespace wc::simple
