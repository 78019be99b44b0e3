// Turns a number into a route. At each layer, from the last, the number falls on one of the arrows into the
// present state, each as wide as the count behind it; that arrow says which moves the layer's node makes.
#include <algorithm>

#include "engines/simple/hashed/hashed.hpp"
#include "engines/simple/hashed/layers.hpp"

namespace wc::simple {
namespace {

class Diagram {
 public:
  Diagram(const Graph& graph, const Order& order, Context& context)
      : nodes_(graph.nodes),
        order_(order.nodes),
        lone_(lone_routes(graph)),
        by_length_(graph.limits_steps()),
        counts_cycles_(graph.counts_cycles),
        lease_(context.reserve(graph.bytes(), "the board's graph")) {
    Layers layers(graph, order, {}, by_length_, context);
    for (int taken = 0; taken < graph.size(); ++taken) {
      layers_.push_back(layers.advance());
      context.report(1.0 * taken / graph.size());
    }
    layers_.push_back(std::move(layers.current()));
    for (Layer& layer : layers_) {
      context.poll();
      std::ranges::sort(layer.arrows, {},
                        [](Arrow arrow) { return std::tuple(arrow.to, arrow.from, arrow.choice); });
    }
    if (layers_.back().lengths.empty() || nodes_.empty()) return;
    lengths_ = by_length_ ? overlap(graph.steps, {0, graph.size()}) : Span{0, 0};
  }

  [[nodiscard]] Integer total() const {
    Integer total = lone_.size();
    for (int length = lengths_.lo; length <= lengths_.hi; ++length)
      total += layers_.back().integer_at(0, length);
    return total;
  }

  [[nodiscard]] Route route(Integer number) const {
    if (number < lone_.size()) return {nodes_[lone_[number.get_ui()]].cell};
    number -= lone_.size();
    int length = static_cast<int>(lengths_.lo);
    for (Integer count; number >= (count = layers_.back().integer_at(0, length)); ++length) number -= count;
    // The sum of a node's neighbours on the route: less the one before it, that is the next.
    std::vector<int> neighbours(nodes_.size(), 0);
    int start = 0;
    int end = 0;
    // A cycle begins along its least link.
    std::pair least_link(INT32_MAX, 0);
    uint32_t state = 0;
    for (size_t taken = order_.size(); taken > 0; --taken) {
      const Choice& choice = step_back(taken, state, length, number);
      const int node = order_[taken - 1];
      if (choice.in.node == Side::kTerminal) start = node;
      if (choice.out.node == Side::kTerminal) end = node;
      for (const int other : {choice.in.node, choice.out.node}) {
        if (other < 0) continue;
        neighbours[node] += other;
        neighbours[other] += node;
        least_link = std::min(least_link, {std::min(node, other), std::max(node, other)});
      }
    }
    Route route;
    if (counts_cycles_) std::tie(end, start) = least_link, route.push_back(nodes_[end].cell);
    route.push_back(nodes_[start].cell);
    for (int node = start, before = counts_cycles_ ? end : 0; node != end;
         route.push_back(nodes_[node].cell)) {
      before = std::exchange(node, neighbours[node] - before);
    }
    return route;
  }

 private:
  const Choice& step_back(size_t taken, uint32_t& state, int& length, Integer& number) const {
    const Layer& layer = layers_[taken];
    for (auto arrow = std::ranges::lower_bound(layer.arrows, state, {}, &Arrow::to);; ++arrow) {
      const Choice& choice = layer.choices[arrow->choice];
      const int shorter = length - (by_length_ ? choice.moves() : 0);
      const Integer behind = layers_[taken - 1].integer_at(arrow->from, shorter);
      const Integer width = behind * choice.in.ways * choice.out.ways;
      if (number >= width) {
        number -= width;
        continue;
      }
      number %= behind;
      state = arrow->from;
      length = shorter;
      return choice;
    }
  }

  std::vector<Node> nodes_;
  std::vector<int> order_;
  std::vector<int> lone_;
  bool by_length_;
  bool counts_cycles_;
  Lease lease_;
  Span lengths_;
  std::vector<Layer> layers_;
};

}  // namespace

NumberedRoutes hashed_routes(const Graph& graph, const Order& order, Context& context) {
  const auto diagram = std::make_shared<const Diagram>(graph, order, context);
  return {diagram->total(), [diagram](Integer number) { return diagram->route(std::move(number)); }};
}

}  // namespace wc::simple
