#include "engines/matrix/move_graph.hpp"

#include <cmath>
#include <numeric>

namespace wc::matrix {
namespace {

constexpr int32_t kUnreached = -1;

// Breadth-first search along the edges, or against them.
class Neighbours {
 public:
  Neighbours(const MoveGraph& graph, bool against)
      : first_(graph.cells.size() + 2), next_(graph.edges.size()) {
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

// All walks to a state have the length of its shortest one, modulo the gcd of the edges' detours.
void drop_ends_out_of_step(network::Network& network, int64_t length, Context& context) {
  std::vector<int64_t> depth(network.states(), kUnreached);
  std::vector<StateId> queue;
  for (const network::Port& seed : network.seeds) {
    depth[seed.state] = 0;
    queue.push_back(seed.state);
  }
  int64_t period = 0;
  Pulse pulse(context);
  for (size_t head = 0; head < queue.size(); ++head, pulse()) {
    for (const network::Edge& edge : network.from(queue[head])) {
      const int64_t moves = depth[queue[head]] + (edge.lands ? 1 : 0);
      if (depth[edge.to] == kUnreached) {
        depth[edge.to] = moves;
        queue.push_back(edge.to);
      }
      period = std::gcd(period, moves - depth[edge.to]);
    }
  }
  if (period > 1)
    std::erase_if(network.terminals,
                  [&](network::Port end) { return (length - depth[end.state]) % period != 0; });
  network::trim(network, context);
}

}  // namespace

MoveGraph graph_of(const System& system, Context& context) {
  System timeless = system;
  timeless.lengths.reset();
  const StateMachine machine(timeless);
  network::StateSpace space = network::explore(machine, context);
  network::Network& network = space.network;
  network::trim(network, context);
  if (system.task == Task::departures) network = network::reversed(network, context);
  if (!system.allows_fewer_steps()) drop_ends_out_of_step(network, system.lengths->hi, context);

  MoveGraph graph;
  const double for_nodes = 64 * static_cast<double>(network.states());
  graph.lease = context.reserve(for_nodes, "the graph of moves");
  std::vector<int32_t> node_of(network.states(), kUnreached);
  std::vector<StateId> states;
  const auto node = [&](StateId state) {
    if (node_of[state] == kUnreached) {
      node_of[state] = static_cast<int32_t>(states.size());
      states.push_back(state);
      graph.cells.push_back(space.states[state].cell);
    }
    return node_of[state];
  };
  for (const network::Port& seed : network.seeds) graph.starts.push_back(node(seed.state));
  Pulse pulse(context);
  // A ray's flights are followed to each of its landings.
  std::vector<std::pair<StateId, uint64_t>> flying;
  for (int32_t from = 0; from < std::ssize(states); ++from) {
    for (flying.emplace_back(states[from], 1); !flying.empty(); pulse()) {
      const auto [state, ways] = flying.back();
      flying.pop_back();
      for (const network::Edge& edge : network.from(state)) {
        if (space.states[edge.to].flight != 0) {
          flying.emplace_back(edge.to, ways * edge.ways(system.moves));
          continue;
        }
        if (graph.edges.size() == graph.edges.capacity())
          context.resize(graph.lease, for_nodes + 64 * static_cast<double>(graph.edges.size()),
                         "the graph of moves");
        graph.edges.push_back({from, node(edge.to), ways * edge.ways(system.moves)});
      }
    }
  }
  for (const network::Port& end : network.terminals)
    graph.ends.push_back({static_cast<StateId>(node(end.state)), end.slot});
  return graph;
}

// Counts grow exponentially exactly when some strongly connected part is more than one cycle. In a part
// of n nodes a walk then has a choice at least once in n steps.
double least_growth(const MoveGraph& graph, Context& context) {
  const Neighbours along(graph, false);
  const Neighbours against(graph, true);
  const auto nodes = static_cast<int32_t>(graph.cells.size());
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

}  // namespace wc::matrix
