#include "engines/simple/ranked/sweep.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace wc::simple {
namespace {

// More sites in a pass mean fewer trips through memory, but groups that outgrow the cache.
constexpr int kMostSitesInAPass = 6;
constexpr int kFewestSitesInAPass = 3;
// With fewer idle ports than this, too few groups share a program to fill the lanes.
constexpr int kIdlePortsWanted = 8;

Cell turned(Cell cell, int direction) {
  if ((direction & 4) != 0) std::swap(cell.row, cell.col);
  return {(direction & 2) != 0 ? -cell.row : cell.row, (direction & 1) != 0 ? -cell.col : cell.col};
}

// Where the starts, or the ends, are in the order of a sweep.
struct Terminals {
  int first = INT32_MAX;
  int last = -1;
  // A strand can pass around one of them.
  bool buried = false;

  void add(int site, bool is_buried) {
    first = std::min(first, site);
    last = site;
    buried = buried || is_buried;
  }
  [[nodiscard]] bool allows(bool met, int site) const { return met ? first <= site : site < last; }
};

void set_layers(Sweep& sweep, const Terminals& starts, const Terminals& ends, bool closes) {
  sweep.capacity.fill(-1);
  sweep.capacity[0] = 0;
  for (int layer = 0; layer < kLayers; ++layer) {
    const bool started = (layer & kStarted) != 0;
    const bool ended = (layer & kEnded) != 0;
    const Family family{int{started} + int{ended}, int{started && starts.buried} + int{ended && ends.buried},
                        closes && layer < kStarted};
    sweep.families[layer] = family;
    std::vector<double> states;
    for (int i = 0; i < sweep.sites.size(); ++i) {
      Site& site = sweep.sites[i];
      if (closes ? !family.closes : !starts.allows(started, i) || !ends.allows(ended, i)) continue;
      if ((layer & kDeferred) != 0 && !(site.down && site.right)) continue;
      const int ports = site.ports - (layer & kDeferred);
      while (states.size() <= ports) states.push_back(family.states(static_cast<int>(states.size())));
      site.layers |= 1U << layer;
      sweep.capacity[layer] = std::max(sweep.capacity[layer], ports);
      sweep.work[i] += states[ports];
    }
  }
}

// A state's memory counts as some work, so that of two sweeps with about equal work the smaller wins.
double price_of(const Sweep& sweep) {
  constexpr double kWorkOfAStoredState = 20;
  double cost = std::accumulate(sweep.work.begin(), sweep.work.end(), 0.0);
  for (int layer = 0; layer < kLayers; ++layer) {
    if (sweep.capacity[layer] >= 0)
      cost += kWorkOfAStoredState * sweep.families[layer].states(sweep.capacity[layer]);
  }
  return cost;
}

// Splits each row evenly.
void set_passes(std::vector<Site>& sites) {
  for (size_t first = 0, row_end = 0; first < sites.size();) {
    while (row_end == first || (row_end < sites.size() && !sites[row_end].opens_row)) ++row_end;
    const size_t longest = sites_in_a_pass(sites[first].ports);
    const size_t passes = (row_end - first + longest - 1) / longest;
    first += (row_end - first + passes - 1) / passes;
    sites[first - 1].closes_pass = true;
  }
}

// What the site does with `arriving` strands, given where the strand of a fork before it went.
void add_turns(const Site& site, const Turn& from, bool went_down, int arriving, std::vector<Turn>& turns) {
  const bool opened = (from.from_layer & kDeferred) != 0;
  const int layer = from.from_layer & ~kDeferred;
  const auto add = [&](int to_layer, bool leaves, Change change) {
    if (!site.has_layer(to_layer) || (leaves && !site.has_port())) return;
    turns.push_back({from.from_layer, from.from_ports, to_layer,
                     unsigned{went_down} | unsigned{leaves} << int{site.after_fork}, change,
                     int{went_down && !opened}, arriving == 0 && to_layer == layer});
  };
  if (arriving == 0 && !site.required) add(layer, false, Change::none);
  if (!site.stop) {
    // A new pair that at once meets a strand from above only moves that strand.
    if (arriving == 0) add(layer | kDeferred, false, Change::none);
    if (arriving == 1) add(layer, true, opened ? Change::open : Change::none);
    if (arriving == 2) add(layer, false, opened ? Change::none : Change::join);
  }
  for (const LayerBit role : {kStarted, kEnded}) {
    if ((layer & role) != 0 || !(role == kStarted ? site.start && !site.stop : site.end)) continue;
    if (arriving == 0) add(layer | role, true, Change::begin);
    if (arriving == 1) add(layer | role, false, opened ? Change::begin : Change::cap);
  }
}

}  // namespace

int sites_in_a_pass(int ports) {
  return std::clamp(ports - kIdlePortsWanted, kFewestSitesInAPass, kMostSitesInAPass);
}

std::vector<Turn> turns_at(const Site& site, uint8_t layers) {
  std::vector<Turn> turns;
  for (int layer = 0; layer < kLayers; ++layer) {
    for (unsigned ports = 0; ports < 1U << site.ports_in() && (layers >> layer & 1) != 0; ++ports) {
      const Turn from{layer, ports};
      const bool beside = site.left && (ports & 1) != 0;
      const int above = static_cast<int>(ports >> int{site.left});
      if ((layer & kDeferred) != 0) {
        if (!beside) add_turns(site, from, true, 1 + above, turns);
        continue;
      }
      add_turns(site, from, false, int{beside} + above, turns);
      if (beside && site.after_fork) add_turns(site, from, true, above, turns);
    }
  }
  return turns;
}

Sweep sweep_in(const Graph& graph, int direction) {
  std::vector<std::pair<Cell, int>> order;
  order.reserve(graph.size());
  for (int node = 0; node < graph.size(); ++node)
    order.emplace_back(turned(graph.nodes[node].cell, direction), node);
  std::sort(order.begin(), order.end());
  Sweep sweep;
  sweep.sites.resize(order.size());
  sweep.work.resize(order.size());
  Terminals starts;
  Terminals ends;
  // The columns met in earlier rows. A connected part leaves no gaps, and a gap only errs on the safe side.
  Span covered;
  Span covering;
  // A count is of sets of edges that differ by cycles, for each pair of a start and an end.
  Site before{.bits = std::log2(std::max(1.0, 1.0 * graph.count(&Node::start) * graph.count(&Node::end)))};
  for (int i = 0; i < graph.size(); ++i) {
    const auto [cell, number] = order[i];
    const Node& node = graph.nodes[number];
    Site& site = sweep.sites[i];
    site = {.start = node.start, .end = node.end, .stop = node.stop, .required = node.required};
    for (const Link& link : graph.links_of(number)) {
      const Cell step = turned(graph.nodes[link.node].cell, direction) - cell;
      (step.row < 0 ? site.up : step.row > 0 ? site.down : step.col < 0 ? site.left : site.right) = true;
    }
    site.opens_row = i == 0 || order[i - 1].first.row != cell.row;
    site.after_fork = site.left && before.down;
    site.place = site.opens_row ? 0 : before.place + before.ports_out() - int{site.left};
    site.ports = before.ports - site.ports_in() + site.ports_out();
    site.bits = before.bits + int{site.up && site.left};
    if (site.opens_row) covered = covering;
    covering = hull(covering, {cell.col, cell.col});
    const bool closes_row = i + 1 == graph.size() || order[i + 1].first.row != cell.row;
    const bool buried = !site.opens_row && !closes_row && covered.contains(cell.col);
    if (node.start) starts.add(i, buried);
    if (node.end) ends.add(i, buried);
    before = site;
  }
  set_layers(sweep, starts, ends, graph.counts_cycles);
  set_passes(sweep.sites);
  return sweep;
}

Sweep cheapest_sweep(const Graph& graph) {
  Sweep best;
  double least = 0;
  for (int direction = 0; direction < kDirections; ++direction) {
    Sweep sweep = sweep_in(graph, direction);
    const double cost = price_of(sweep);
    if (direction > 0 && cost >= least) continue;
    best = std::move(sweep);
    least = cost;
  }
  return best;
}

}  // namespace wc::simple
