// Once the distances are known, a best route is one that takes only tight hops: those that add their whole
// length and price to the distance. Walking back along them from the ends finds the few states that need a
// count, which may have hundreds of digits. They make a network, whose passes answer every task.
#include "engines/shortest/router.hpp"

#include "passes/network_answer.hpp"
#include "passes/path_counts.hpp"

namespace wc::shortest {
namespace {

constexpr std::string_view kOnBestRoutes = "the states on the best routes";

// While a state is a node, its label holds the node's number, and the node holds the label.
int64_t label_of_node(int64_t id) { return Search::kBlocked - 1 - id; }

// Nothing if the routes are infinitely many.
template <class Ring>
std::optional<Count> count_paths(const Ring& ring, const network::Network& network, const Moves& moves,
                                 Context& context) {
  network::PathCounts<Ring> counts = network::push_counts(network, moves, ring, false, context);
  typename Ring::Value sum{};
  for (const network::Port& terminal : network.terminals) {
    if (counts.infinite()[terminal.state]) return {};
    ring.add(sum, counts[terminal.state]);
  }
  return Count(std::move(sum));
}

}  // namespace

std::optional<int64_t> Router::search(const Ends& start, const Ends& end) {
  search_.run(start, end, is_between_ends(graph_.system().task));
  best_.reset();
  Pulse pulse(context_);
  for (const Site& site : search_.ends()) {
    for (int32_t plane = 0; plane < graph_.planes(); ++plane, pulse()) {
      if (const auto total = search_.total(plane, site.at)) best_ = std::min(*total, best_.value_or(*total));
    }
  }
  return best_;
}

inline StateId Router::node_for(int32_t plane, int64_t at) {
  int64_t& label = search_.labels()[graph_.state(plane, at)];
  if (label >= 0) {
    nodes_.push_back({static_cast<int32_t>(at), plane, label});
    label = label_of_node(std::ssize(nodes_) - 1);
  }
  return static_cast<StateId>(label_of_node(label));
}

void Router::find_last_states() {
  const System& system = graph_.system();
  Pulse pulse(context_);
  const auto add = [&](Cell cell, int64_t at, int64_t best, int64_t slot) {
    for (int32_t plane = 0; plane < graph_.planes(); ++plane, pulse()) {
      if (search_.total(plane, at) != best) continue;
      if (last_cells_.size() == last_cells_.capacity())
        context_.resize(
            lease_,
            3.0 * static_cast<double>(nodes_.size() * (sizeof(Cell) + sizeof(Node) + sizeof(network::Port))),
            kOnBestRoutes);
      back_.seeds.push_back({node_for(plane, at), slot});
      last_cells_.push_back(cell);
    }
  };
  if (is_between_ends(system.task)) {
    for (size_t i = 0; best_ && i < search_.ends().size(); ++i)
      add(search_.ends()[i].cell, search_.ends()[i].at, *best_, 0);
    return;
  }
  graph_.board().for_each([&](Cell cell, int64_t /*phase*/, int64_t at) {
    const std::optional<int64_t> slot =
        is_atlas(system.task) ? system.window.index(cell) : system.term_at(cell);
    int64_t best = INT64_MAX;
    for (int32_t plane = 0; slot && plane < graph_.planes(); ++plane)
      best = std::min(best, search_.total(plane, at).value_or(best));
    if (best != INT64_MAX) add(cell, at, best, *slot);
  });
}

void Router::add_tight_hops(StateId id) {
  const Node node = nodes_[id];
  if (graph_.is_backward() && search_.is_stop(node.at) && graph_.is_standing(node.plane)) return;
  const int64_t* labels = search_.labels();
  for (const Hop& hop : graph_.back().hops[graph_.layer_of(node.plane)]) {
    const int64_t from = node.at + hop.offset;
    const int64_t wanted = node.label - hop.length - (hop.to_standing ? graph_.price(from) : 0);
    graph_.land(graph_.back(), node.plane + hop.plane_offset, from, [&](int32_t plane) {
      const int64_t label = labels[graph_.state(plane, from)];
      if ((label < Search::kBlocked ? nodes_[label_of_node(label)].label : label) != wanted) return;
      if (!graph_.passes_guards(node.at, hop) ||
          (search_.is_stop(from) && hop.to_standing && !graph_.is_backward()))
        return;
      back_.edges.push_back({node_for(plane, from), hop.move, hop.lands});
    });
  }
}

void Router::walk_back() {
  nodes_.clear();
  last_cells_.clear();
  back_ = {};
  find_last_states();
  // A vector that grows holds its old block and one twice as large. The passes keep 8 bytes for a node.
  const auto charge = [&](double growth) {
    const auto own =
        static_cast<double>(nodes_.capacity() * (sizeof(Node) + 8) + last_cells_.capacity() * sizeof(Cell));
    context_.resize(lease_, growth * (own + back_.bytes()), kOnBestRoutes);
    context_.poll();
  };
  constexpr StateId kNodesBetweenCharges = 4096;
  for (StateId id = 0; id < nodes_.size(); ++id) {
    if (id % kNodesBetweenCharges == 0) charge(1.5);
    if (search_.is_seed(nodes_[id].plane, nodes_[id].at)) back_.terminals.push_back({id, 0});
    add_tight_hops(id);
    back_.offsets.push_back(back_.edges.size());
  }
  for (const Node& node : nodes_) search_.labels()[graph_.state(node.plane, node.at)] = node.label;
  charge(1);
}

network::StateSpace Router::space_of_routes() {
  const System& system = graph_.system();
  network::StateSpace space{StateTable(StateMachine(system), 0),
                            {},
                            context_.reserve(48 * static_cast<double>(nodes_.size()), kOnBestRoutes)};
  const auto append = [&](Cell cell) {
    space.states.append(
        {.cell = cell, .flight = graph_.is_standing(nodes_[space.states.size()].plane) ? 0 : 1});
  };
  std::ranges::for_each(last_cells_, append);
  // A node was numbered when the first edge came to it.
  Pulse pulse(context_);
  for (StateId id = 0; space.states.size() < nodes_.size(); ++id, pulse()) {
    for (const network::Edge& edge : back_.from(id)) {
      if (edge.to == space.states.size())
        append(space.states[id].cell + graph_.back().sign * system.moves[edge.move].step);
    }
  }
  network::Network& network = space.network = network::reversed(back_, context_);
  back_ = {};
  nodes_ = std::vector<Node>();
  last_cells_ = std::vector<Cell>();
  lease_ = {};
  if (system.task != Task::routes) return space;
  std::ranges::sort(network.seeds, {},
                    [&](const network::Port& seed) { return space.states[seed.state].cell; });
  for (size_t id = 0; id < network.states(); ++id, pulse()) {
    std::ranges::sort(network.edges.data() + network.offsets[id],
                      network.edges.data() + network.offsets[id + 1], {},
                      [](network::Edge edge) { return std::pair(uint32_t{edge.move}, !edge.lands); });
  }
  return space;
}

Answer Router::answer() {
  const System& system = graph_.system();
  walk_back();
  Answer answer;
  if (best_ && (system.task == Task::count || system.task == Task::routes)) {
    if (system.has(kBestLength)) answer.length = length_of(*best_);
    if (system.has(kBestCost)) answer.cost = system.objective->sign * *best_;
  }
  if (system.task == Task::count) {
    // One number is the same from either side, and needs no cells.
    std::optional<Count> count = with_ring(system.arithmetic, [&](const auto& ring) {
      return count_paths(ring, back_, system.moves, context_);
    });
    if (count) {
      answer.count = std::move(*count);
      return answer;
    }
  }
  network::answer_from_counted(system, space_of_routes(), answer, context_);
  return answer;
}

}  // namespace wc::shortest
