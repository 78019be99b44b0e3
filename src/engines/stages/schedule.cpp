#include "engines/stages/schedule.hpp"

#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/strong_components.hpp>

#include "system/bounds.hpp"

namespace wc::stages {
namespace {

// Landing on a cell, and then making a move.
struct Link {
  int from = 0;
  int to = 0;
  Cell step;
};

std::vector<Link> links_within_a_time(const System& system, const Schedule& schedule) {
  const Layers& layers = schedule.layers;
  std::vector<std::vector<int>> before_landing(layers.size);
  const auto add = [&](const LayerMap& map) {
    for (const auto [from, to] : map) {
      if (std::ranges::count(before_landing[to], from) == 0) before_landing[to].push_back(from);
    }
  };
  for (int layer = 0; layer < layers.size; ++layer) before_landing[layer] = {layer};
  add(layers.on_closed);
  for (const Mark& mark : layers.marks) add(layers.landing(!system.board.is_open(mark.cell), &mark));
  std::vector<Link> links;
  for (const Transition& transition : layers.transitions) {
    const Cell step = layers.step_of(system.moves[transition.move]);
    if (schedule.ticks(transition) || !system.reach.fits(step)) continue;
    for (const int from : before_landing[transition.from]) links.push_back({from, transition.to, step});
  }
  return links;
}

bool find_stages(const std::vector<Link>& links, Schedule& schedule) {
  std::vector<std::pair<int, int>> edges(links.size());
  std::ranges::transform(links, edges.begin(),
                         [](const Link& link) { return std::pair(link.from, link.to); });
  const boost::compressed_sparse_row_graph<> graph(boost::edges_are_unsorted_multi_pass, edges.begin(),
                                                   edges.end(), schedule.layers.size);
  std::vector<int>& part = schedule.stage_of;
  part.resize(schedule.layers.size);
  schedule.stages.resize(boost::strong_components(
      graph, boost::make_iterator_property_map(part.begin(), get(boost::vertex_index, graph))));
  for (int layer = 0; layer < schedule.layers.size; ++layer)
    schedule.stages[part[layer]].layers.push_back(layer);
  for (const Link& link : links) {
    if (part[link.from] != part[link.to]) continue;
    Cell& direction = schedule.stages[part[link.from]].direction;
    if (link.step == Cell{} || (direction != Cell{} && direction != direction_of(link.step))) return false;
    direction = direction_of(link.step);
  }
  // Tarjan's algorithm numbers a part after all those that it leads to.
  std::ranges::reverse(schedule.stages);
  return true;
}

}  // namespace

// A step is counted on taking off, and a cost on landing.
bool Schedule::ticks(const Transition& transition) const {
  const int layer = clock == Clock::steps && layers.is_reversed ? transition.to : transition.from;
  return clock != Clock::none && layer < layers.standing;
}

std::optional<Schedule> schedule_of(const System& system, bool backward) {
  const std::optional<Span> sums = system.counter ? counter_range(system) : Span{0, 0};
  if (!sums) return {};
  Schedule schedule{.layers = backward ? system.layers->reversed() : *system.layers, .sums = *sums};
  if (system.lengths) {
    schedule.clock = Clock::steps;
    schedule.times = {0, system.lengths->hi};
  } else if (system.counter && !system.counter->is_cyclic() && system.board.costs->range().lo > 0) {
    schedule.clock = Clock::sum;
    std::swap(schedule.times, schedule.sums);
  }
  if (!find_stages(links_within_a_time(system, schedule), schedule)) return {};
  return schedule;
}

}  // namespace wc::stages
