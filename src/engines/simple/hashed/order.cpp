#include "engines/simple/hashed/order.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

namespace wc::simple {
namespace {

// How the states grow with each node of the frontier, fitted to `four`, and to `king` and `knight`. A node
// with two links on both sides of the frontier can be unused as well as full.
constexpr double kPlanarGrowth = 2.65;
// With fewer links for each node, walls make many of the planar states unreachable.
constexpr double kLinksOnAnOpenBoard = 3.65;
constexpr double kGeneralGrowth = 2.8;
constexpr double kFactorOfARoomyNode = 1.33;
constexpr double kFactorOfARequiredNode = 0.92;
constexpr double kShareOfBalancedStates = 0.2;

enum class Stage : uint8_t { ahead, frontier, taken };

// Takes nodes one by one, and sums up the work.
class Trial {
 public:
  Trial(const Graph& graph, double growth)
      : graph_(graph), stages_(graph.size(), Stage::ahead), links_behind_(graph.size()) {
    order_.growth = growth;
  }

  // False once the frontier is too wide.
  bool take(int node) {
    std::erase(frontier_, node);
    stages_[node] = Stage::taken;
    for (const Link& link : graph_.links_of(node)) {
      ++links_behind_[link.node];
      if (stages_[link.node] != Stage::ahead) continue;
      stages_[link.node] = Stage::frontier;
      frontier_.push_back(link.node);
    }
    if (frontier_.size() > kWidestFrontier) return false;
    order_.nodes.push_back(node);
    order_.width = std::max(order_.width, static_cast<int>(frontier_.size()));
    double states = kShareOfBalancedStates;
    for (const int other : frontier_) {
      const int behind = links_behind_[other];
      const auto ahead = std::ssize(graph_.links_of(other)) - behind;
      if (ahead > 0) states *= order_.growth * (graph_.nodes[other].required ? kFactorOfARequiredNode : 1);
      if (behind > 1 && ahead > 1) states *= kFactorOfARoomyNode;
    }
    order_.work += states;
    order_.peak = std::max(order_.peak, states);
    return true;
  }

  // The node of the frontier that widens it least: the newest of them, or else the oldest.
  [[nodiscard]] int narrowest(bool newest) const {
    int best = -1;
    int least = INT32_MAX;
    for (const int node : frontier_) {
      int added = 0;
      for (const Link& link : graph_.links_of(node)) added += int{stages_[link.node] == Stage::ahead};
      if (added < least || (newest && added == least)) std::tie(best, least) = std::pair(node, added);
    }
    return best;
  }

  [[nodiscard]] bool is_taken(int node) const { return stages_[node] == Stage::taken; }
  Order finish() { return std::move(order_); }

 private:
  const Graph& graph_;
  std::vector<Stage> stages_;
  std::vector<int> links_behind_;
  std::vector<int> frontier_;
  Order order_;
};

std::optional<Order> along(const Graph& graph, double growth, Cell heading) {
  std::vector<int> nodes(graph.size());
  std::iota(nodes.begin(), nodes.end(), 0);
  std::ranges::stable_sort(nodes, {}, [&](int node) { return dot(heading, graph.nodes[node].cell); });
  Trial trial(graph, growth);
  if (!std::ranges::all_of(nodes, [&](int node) { return trial.take(node); })) return std::nullopt;
  return trial.finish();
}

std::optional<Order> greedy(const Graph& graph, double growth, bool newest) {
  Trial trial(graph, growth);
  for (int root = 0; root < graph.size(); ++root) {
    for (int node = trial.is_taken(root) ? -1 : root; node >= 0; node = trial.narrowest(newest)) {
      if (!trial.take(node)) return std::nullopt;
    }
  }
  return trial.finish();
}

double growth_of(const Graph& graph) {
  const double openness = std::clamp(graph.links.size() / (kLinksOnAnOpenBoard * graph.size() + 1), 0.5, 1.0);
  return graph.planar ? kPlanarGrowth * std::pow(openness, 0.25) : kGeneralGrowth;
}

}  // namespace

std::optional<Order> order_along(const Graph& graph, Cell heading) {
  return along(graph, growth_of(graph), heading);
}

std::optional<Order> cheapest_order(const Graph& graph, bool is_for_series) {
  const double growth = growth_of(graph);
  int tried = 0;
  std::optional<Order> best;
  const auto consider = [&](std::optional<Order> order) {
    const double handicap = is_for_series && ++tried > 2 ? 2 : 1;
    if (order && (!best || handicap * order->work < best->work)) best = std::move(order);
  };
  const bool deep = std::ranges::any_of(graph.nodes, [](const Node& node) { return node.cell.z != 0; });
  for (const Cell heading : {Cell{1, 0}, Cell{0, 1}, Cell{1, 1}, Cell{1, -1}, Cell{0, 0, 1}, Cell{1, 1, 1}}) {
    if (heading.z != 0 && !deep) continue;
    consider(along(graph, growth, heading));
    // Choosing any longer would take longer than counting.
    constexpr double kTinyWorkForEachNode = 20;
    if (best && best->work < kTinyWorkForEachNode * graph.size()) return best;
  }
  consider(greedy(graph, growth, false));
  consider(greedy(graph, growth, true));
  return best;
}

}  // namespace wc::simple
