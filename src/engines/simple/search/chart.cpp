#include "engines/simple/search/chart.hpp"

#include <boost/unordered/unordered_flat_map.hpp>
#include <numeric>

namespace wc::simple {
namespace {

// A fine chart of this size takes about a tenth of a second. On a tiny graph, searching is quicker.
constexpr int kMostPlaces = 1 << 18;
constexpr int kMostPlacesForEachNode = 256;
constexpr double kBytesOfAPlace = 500;
constexpr double kBytesOfAnArc = 32;

// Calls visit(state, node, move). A route cannot go on from the only end and come back to it.
template <class Visit>
void each_arc(const StateMachine& machine, const Graph& graph, bool one_end, int node, const State& state,
              Visit visit) {
  if (one_end && graph.nodes[node].end) return;
  machine.for_each_move(state, [&](const State& next, size_t move) {
    const int target = graph.find(next.cell);
    if (target >= 0 && target != node) visit(next, target, static_cast<int>(move));
  });
}

// `to_end` is 0 where a walk can stop.
void measure(Chart& chart) {
  std::vector<int> first(chart.size() + 1, 0);
  for (const int target : chart.targets) ++first[target];
  std::partial_sum(first.begin(), first.end(), first.begin());
  std::vector<int> sources(chart.targets.size());
  std::vector<int> queue;
  for (int place = 0; place < chart.size(); ++place) {
    for (int arc = chart.first_arc[place]; arc < chart.first_arc[place + 1]; ++arc)
      sources[--first[chart.targets[arc]]] = place;
    if (chart.to_end[place] == 0) queue.push_back(place);
  }
  for (size_t next = 0; next < queue.size();) {
    const int place = queue[next++];
    for (int i = first[place]; i < first[place + 1]; ++i) {
      if (chart.to_end[sources[i]] != kUnreachable) continue;
      chart.to_end[sources[i]] = chart.to_end[place] + 1;
      queue.push_back(sources[i]);
    }
  }
}

}  // namespace

void append_counters(std::string& key, const State& state) {
  append_number(key, state.sum);
  append_number(key, state.memory);
  for (const int64_t own : state.automata) append_number(key, own);
}

Chart coarse_chart(System system, const Graph& graph, Context& context) {
  // An automaton may allow a move in a later state that it forbids in its first.
  system.automata.clear();
  system.cell_rule.reset();
  const StateMachine machine(system);
  Chart chart;
  Pulse pulse(context);
  const bool one_end = graph.count(&Node::end) == 1;
  for (int node = 0; node < graph.size(); ++node) {
    each_arc(machine, graph, one_end, node, {.cell = graph.nodes[node].cell},
             [&](const State&, int target, int move) {
               pulse();
               chart.targets.push_back(target);
               chart.moves.push_back(move);
             });
    chart.first_arc.push_back(static_cast<int>(chart.targets.size()));
    chart.node_of.push_back(node);
    chart.to_end.push_back(graph.nodes[node].end ? 0 : kUnreachable);
    chart.start_of.push_back(graph.nodes[node].start ? node : -1);
  }
  measure(chart);
  return chart;
}

std::optional<Chart> fine_chart(const StateMachine& machine, const Graph& graph, Context& context) {
  const System& system = machine.system();
  // No counter says which cells a Hamiltonian route still owes a visit.
  if (!has_counters(system) || system.covers_board) return {};
  // A walk might meet a fault that no simple route does.
  if (system.cell_rule && system.cell_rule->table() == nullptr) return {};
  Chart chart;
  std::vector<State> states;
  boost::unordered_flat_map<std::string, int> places;
  const auto place_of = [&](State state, int node) {
    std::string key;
    append_number(key, node);
    append_counters(key, state);
    const auto [entry, is_new] = places.try_emplace(std::move(key), chart.size());
    if (is_new) {
      state.steps = 0;
      states.push_back(state);
      chart.node_of.push_back(node);
    }
    return entry->second;
  };
  for (int node = 0; node < graph.size(); ++node) {
    const auto state = graph.nodes[node].start ? machine.first(graph.nodes[node].cell) : std::nullopt;
    chart.start_of.push_back(state ? place_of(*state, node) : -1);
  }
  const bool one_end = graph.count(&Node::end) == 1;
  const int64_t most = std::min<int64_t>(kMostPlaces, int64_t{kMostPlacesForEachNode} * graph.size());
  Pulse pulse(context);
  for (int place = 0; place < chart.size(); ++place) {
    const double bytes = kBytesOfAPlace * chart.size() + kBytesOfAnArc * chart.targets.size();
    // It leaves most of the memory to the search.
    if (chart.size() > most || chart.targets.size() > kLinksForEachNode * most || !context.fits(4 * bytes))
      return {};
    context.resize(chart.lease, bytes, "the search's chart");
    State state = states[place];
    each_arc(machine, graph, one_end, chart.node_of[place], state,
             [&](const State& next, int target, int move) {
               pulse();
               chart.targets.push_back(place_of(next, target));
               chart.moves.push_back(move);
             });
    chart.first_arc.push_back(static_cast<int>(chart.targets.size()));
    state.steps = system.most_steps().value_or(0);
    chart.to_end.push_back(machine.slot(state) ? 0 : kUnreachable);
  }
  measure(chart);
  return chart;
}

}  // namespace wc::simple
