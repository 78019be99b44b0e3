#include "engines/ranges/windows.hpp"

#include <bitset>
#include <numeric>

namespace wc::ranges {
namespace {

constexpr int kMostLayers = 256;

// The strongly connected parts of the graph of layers, each after those that feed it.
bool find_chains(Scheme& scheme, const std::vector<JumpWindow>& within_row) {
  const int size = scheme.layers.size;
  std::vector<std::bitset<kMostLayers>> feeders(size);
  for (int layer = 0; layer < size; ++layer) feeders[layer][layer] = true;
  for (const JumpWindow& window : within_row) feeders[window.to][window.from] = true;
  for (int middle = 0; middle < size; ++middle) {
    for (auto& own : feeders) own |= own[middle] ? feeders[middle] : 0;
  }
  std::vector<int> order(size);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](int layer) { return feeders[layer].count(); });
  std::vector<size_t> chain_of(size);
  for (const int layer : order) {
    const auto chain = std::ranges::find_if(
        scheme.chains, [&](const Chain& c) { return feeders[c.layers[0]] == feeders[layer]; });
    chain_of[layer] = chain - scheme.chains.begin();
    chain == scheme.chains.end() ? scheme.chains.push_back({{layer}}) : chain->layers.push_back(layer);
  }
  for (const JumpWindow& window : within_row) {
    Chain& chain = scheme.chains[chain_of[window.to]];
    if (chain_of[window.from] != chain_of[window.to]) {
      chain.fed.push_back(window);
      continue;
    }
    const int64_t direction = window.jumps.lo.col > 0 ? 1 : -1;
    if (window.jumps.span(1).contains(0) || (!chain.own.empty() && direction != chain.direction))
      return false;
    chain.direction = direction;
    chain.own.push_back(window);
  }
  return true;
}

std::optional<Scheme> scheme_along(const System& system, const Layers& layers, Cell down) {
  const Box& box = system.reach;
  const Cell across{std::abs(down.col), std::abs(down.row)};
  Scheme scheme{{down.row < 0 ? box.hi.row : box.lo.row, down.col < 0 ? box.hi.col : box.lo.col},
                down,
                across,
                down.row != 0 ? box.rows() : box.cols(),
                down.row != 0 ? box.cols() : box.rows(),
                layers};
  const auto turned = [&](Cell step) {
    if (layers.is_reversed) step = -step;
    return Cell{static_cast<int64_t>(dot(down, step)), static_cast<int64_t>(dot(across, step))};
  };
  const Cell longest{scheme.rows - 1, scheme.cols - 1};
  std::vector<JumpWindow> within_row;
  for (const Transition& transition : layers.transitions) {
    const Box all = system.moves[transition.move].jumps();
    JumpWindow window{transition.from, transition.to, transition.ways, transition.mask,
                      overlap(Box::between(turned(all.lo), turned(all.hi)), {-longest, longest})};
    if (window.jumps.empty()) continue;
    if (!system.lengths && window.jumps.lo.row < 0) return {};
    if (!system.lengths && window.jumps.lo.row == 0) {
      within_row.push_back(window);
      within_row.back().jumps.hi.row = 0;
      window.jumps.lo.row = 1;
    }
    if (!window.jumps.empty()) scheme.windows.push_back(window);
  }
  join_along(within_row, 1);
  for (const int axis : {1, 0}) join_along(scheme.windows, axis);
  if (!find_chains(scheme, within_row)) return {};
  return scheme;
}

}  // namespace

size_t Scheme::all_windows() const {
  size_t all = windows.size();
  for (const Chain& chain : chains) all += chain.fed.size() + chain.own.size();
  return all;
}

int64_t Scheme::rows_back() const {
  int64_t back = 0;
  // A window that reaches past the first row never loses a row.
  for (const JumpWindow& window : windows)
    back = std::max(back, window.jumps.hi.row + 1 < rows ? window.jumps.hi.row + 1 : window.jumps.lo.row);
  return back;
}

std::optional<Scheme> scheme_of(const System& system) {
  if (system.layers->size > kMostLayers) return {};
  const Layers layers = system.task == Task::departures ? system.layers->reversed() : *system.layers;
  for (const Cell down : {Cell{1, 0}, Cell{-1, 0}, Cell{0, 1}, Cell{0, -1}}) {
    if (std::optional<Scheme> scheme = scheme_along(system, layers, down)) return scheme;
  }
  return {};
}

}  // namespace wc::ranges
