#include "engines/matrix/move_graph.hpp"

#include <cmath>
#include <numeric>

namespace wc::recurrence {
namespace {

constexpr int32_t kUnreached = -1;

// Breadth-first search along the edges, or against them.
class Neighbours {
 public:
  Neighbours(const MoveGraph& graph, bool against)
      : first_(graph.positions.size() + 2), next_(graph.edges.size()) {
    for (const auto& edge : graph.edges) ++first_[(against ? edge.to : edge.from) + 2];
    std::partial_sum(first_.begin(), first_.end(), first_.begin());
    for (const auto& edge : graph.edges) {
      next_[first_[(against ? edge.to : edge.from) + 1]++] = against ? edge.from : edge.to;
    }
  }

  [[nodiscard]] std::vector<int32_t> depths(std::vector<int32_t> queue) const {
    std::vector<int32_t> depth(first_.size() - 2, kUnreached);
    for (const int32_t node : queue) depth[node] = 0;
    for (size_t head = 0; head < queue.size(); ++head) {
      const int32_t node = queue[head];
      for (size_t i = first_[node]; i < first_[node + 1]; ++i) {
        if (depth[next_[i]] != kUnreached) continue;
        depth[next_[i]] = depth[node] + 1;
        queue.push_back(next_[i]);
      }
    }
    return depth;
  }

 private:
  std::vector<size_t> first_;
  std::vector<int32_t> next_;
};

void keep_nodes_on_routes(MoveGraph& graph) {
  const std::vector<int32_t> from_start = Neighbours(graph, false).depths(graph.starts);
  const std::vector<int32_t> to_end = Neighbours(graph, true).depths(graph.ends);
  std::vector<int32_t> renamed(graph.positions.size(), kUnreached);
  int32_t kept = 0;
  for (size_t node = 0; node < renamed.size(); ++node) {
    if (from_start[node] == kUnreached || to_end[node] == kUnreached) continue;
    graph.positions[kept] = graph.positions[node];
    renamed[node] = kept++;
  }
  graph.positions.resize(kept);
  for (auto& edge : graph.edges) edge = {renamed[edge.from], renamed[edge.to], edge.ways};
  std::erase_if(graph.edges,
                [](const auto& edge) { return edge.from == kUnreached || edge.to == kUnreached; });
  for (std::vector<int32_t>* nodes : {&graph.starts, &graph.ends}) {
    for (int32_t& node : *nodes) node = renamed[node];
    std::erase(*nodes, kUnreached);
  }
}

// All walks to a node have the length of its shortest one, modulo the gcd of the edges' detours.
void drop_ends_out_of_step(MoveGraph& graph, int64_t length) {
  const std::vector<int32_t> depth = Neighbours(graph, false).depths(graph.starts);
  int32_t period = 0;
  for (const auto& edge : graph.edges) period = std::gcd(period, depth[edge.from] + 1 - depth[edge.to]);
  if (period > 1) std::erase_if(graph.ends, [&](int32_t end) { return (length - depth[end]) % period != 0; });
}

}  // namespace

MoveGraph graph_of(const steps::Walks& walks, const steps::Tape& tape, bool exact_length, Context& context) {
  const System& system = *walks.system;
  const steps::Layout& layout = tape.layout();
  const int8_t* open = tape.open();
  MoveGraph graph;
  const double for_nodes = 64 * static_cast<double>(tape.length());
  graph.lease = context.reserve(for_nodes, "the graph of moves");
  std::vector<int32_t> node_at(tape.length());
  tape.for_each([&](Cell cell, int64_t /*phase*/, int64_t position) {
    const int32_t node = node_at[position] = static_cast<int32_t>(graph.positions.size());
    graph.positions.push_back(position);
    if (walks.start.contains(cell, system.board.box)) graph.starts.push_back(node);
    if (system.task == Task::series_along || walks.end.contains(cell, system.board.box))
      graph.ends.push_back(node);
  });
  Pulse pulse(context);
  tape.for_each([&](Cell cell, int64_t /*phase*/, int64_t from) {
    if (system.ends_absorb && system.end.contains(cell, system.board.box)) return;
    for (const Move& move : layout.moves) {
      if (move.guarded && !tape.passes_guards(from, move.step)) continue;
      const int64_t offset = layout.offset(move.step);
      for (int64_t to = from + offset; open[to] != 0; to += offset, pulse()) {
        if (graph.edges.size() == graph.edges.capacity()) {
          context.resize(graph.lease, for_nodes + 64 * static_cast<double>(graph.edges.size()),
                         "the graph of moves");
        }
        graph.edges.push_back({node_at[from], node_at[to], move.ways});
        if (!move.ray) break;
      }
    }
  });
  keep_nodes_on_routes(graph);
  if (!exact_length) return graph;
  const size_t ends = graph.ends.size();
  drop_ends_out_of_step(graph, walks.steps);
  if (graph.ends.size() < ends) keep_nodes_on_routes(graph);
  return graph;
}

// Counts grow exponentially exactly when some strongly connected part is more than one cycle. In a part
// of n nodes a walk then has a choice at least once in n steps.
double least_growth(const MoveGraph& graph, Context& context) {
  const Neighbours along(graph, false);
  const Neighbours against(graph, true);
  const auto nodes = static_cast<int32_t>(graph.positions.size());
  std::vector<bool> seen(nodes);
  for (int32_t root = 0; root < nodes; ++root) {
    if (seen[root]) continue;
    context.poll();
    const std::vector<int32_t> out = along.depths({root});
    const std::vector<int32_t> back = against.depths({root});
    const auto in_part = [&](int32_t node) { return out[node] != kUnreached && back[node] != kUnreached; };
    std::vector<double> choices(nodes);
    for (const auto& edge : graph.edges) {
      if (in_part(edge.from) && in_part(edge.to)) choices[edge.from] += static_cast<double>(edge.ways);
    }
    double size = 0;
    double fewest = INFINITY;
    double most = 0;
    for (int32_t node = 0; node < nodes; ++node) {
      if (!in_part(node)) continue;
      seen[node] = true;
      ++size;
      fewest = std::min(fewest, choices[node]);
      most = std::max(most, choices[node]);
    }
    if (most > 1) return std::max(std::log2(fewest), 1 / size);
  }
  return 0;
}

}  // namespace wc::recurrence
