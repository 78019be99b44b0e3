// A layer's number is its automata's states in mixed radix. The automaton with the most states is the
// lowest digit, so that its neighbouring states are neighbouring layers and a vector can hold them.
#include "system/layers.hpp"

#include <cassert>
#include <map>

namespace wc {
namespace {

// Tabulating this many entries takes some milliseconds.
constexpr double kMostTableEntries = 1 << 19;
constexpr int kNoLayer = -1;

class Product {
 public:
  explicit Product(const Constraints& constraints) {
    for (const auto& automaton : constraints.automata) digits_.push_back(automaton.get());
    std::ranges::sort(digits_, std::greater(), &Automaton::states);
  }

  /// The layer in which each automaton is in next(automaton, its state), or kNoLayer if one rejects.
  template <class Next>
  [[nodiscard]] int after(int layer, Next next) const {
    int64_t result = 0;
    int64_t weight = 1;
    for (const Automaton* automaton : digits_) {
      const int64_t state = next(*automaton, layer / weight % automaton->states());
      if (state == Automaton::kRejected) return kNoLayer;
      result += state * weight;
      weight *= automaton->states();
    }
    return static_cast<int>(result);
  }

  template <class Next>
  [[nodiscard]] LayerMap map(int layers, Next next) const {
    LayerMap changes;
    for (int from = 0; from < layers; ++from) {
      if (const int to = after(from, next); to != kNoLayer) changes.push_back({from, to});
    }
    return changes;
  }

 private:
  std::vector<const Automaton*> digits_;
};

void add_transitions(Layers& layers, const Product& product, const Moves& moves) {
  // A flight is known by its ray and by the layer that it will land in.
  std::map<std::pair<int, int>, int> flight_numbers;
  std::vector<std::pair<int, int>> flights;
  const auto add = [&](int from, int move, int to) {
    layers.transitions.push_back({from, to, move, true, moves[move].ways});
    if (!moves[move].ray) return;
    const auto [flight, is_new] = flight_numbers.try_emplace({move, to}, layers.size);
    if (is_new) flights.emplace_back(move, to), ++layers.size;
    layers.transitions.push_back({from, flight->second, move, false, 1});
  };
  layers.transitions.reserve(layers.standing * moves.size());
  for (int from = 0; from < layers.standing; ++from) {
    for (int move = 0; move < std::ssize(moves.list); ++move) {
      const int to = product.after(
          from, [&](const Automaton& rule, int64_t state) { return rule.after_move(state, move); });
      if (to != kNoLayer) add(from, move, to);
    }
  }
  for (int from = layers.standing; from < layers.size; ++from)
    add(from, flights[from - layers.standing].first, flights[from - layers.standing].second);
}

std::vector<Cell> marked_cells(const Constraints& constraints) {
  std::vector<Cell> cells;
  for (const auto& automaton : constraints.automata)
    cells.insert(cells.end(), automaton->marks().begin(), automaton->marks().end());
  std::sort(cells.begin(), cells.end());
  cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
  return cells;
}

void reverse(LayerMap& map) {
  for (LayerChange& change : map) std::swap(change.from, change.to);
}

}  // namespace

Layers Layers::reversed() const {
  Layers back = *this;
  for (Transition& transition : back.transitions) std::swap(transition.from, transition.to);
  reverse(back.on_closed);
  for (Mark& mark : back.marks) reverse(mark.map);
  back.first.swap(back.last);
  back.is_reversed = !is_reversed;
  return back;
}

LayerMap Layers::landing(bool closed, const Mark* mark) const {
  LayerMap map = on_closed;
  if (!closed) {
    map.resize(standing);
    for (int layer = 0; layer < standing; ++layer) map[layer] = {layer, layer};
  }
  if (mark == nullptr) return map;
  std::vector<std::vector<int>> onward(standing);
  for (const LayerChange change : mark->map) onward[change.from].push_back(change.to);
  LayerMap both;
  for (const LayerChange change : map) {
    for (const int to : onward[change.to]) both.push_back({change.from, to});
  }
  return both;
}

LayerMap Layers::pairs(bool closed, const Mark* mark) const {
  LayerMap map = landing(closed, mark);
  std::ranges::sort(map, {}, &LayerChange::to);
  const auto have_one_target = [](LayerChange a, LayerChange b) { return a.to == b.to; };
  map.erase(std::unique(map.begin(), map.end(), have_one_target), map.end());
  return map;
}

std::vector<int> Layers::seeds(bool closed) const {
  if (!closed) return first;
  std::vector<int> landed;
  for (const LayerChange change : on_closed) {
    if (std::ranges::binary_search(first, change.from)) landed.push_back(change.to);
  }
  return landed;
}

const Mark* Layers::mark_at(Cell cell) const {
  const auto found = std::ranges::lower_bound(marks, cell, {}, &Mark::cell);
  return found != marks.end() && found->cell == cell ? &*found : nullptr;
}

std::shared_ptr<const Layers> tabulate(const Moves& moves, const Constraints& constraints) {
  const std::vector<Cell> marked = marked_cells(constraints);
  double states = 1;
  for (const auto& automaton : constraints.automata) states *= static_cast<double>(automaton->states());
  if (states * static_cast<double>(moves.size() + marked.size() + 1) > kMostTableEntries) return nullptr;

  auto layers = std::make_shared<Layers>();
  layers->size = layers->standing = static_cast<int>(states);
  const Product product(constraints);
  add_transitions(*layers, product, moves);
  if (constraints.closed_passable) {
    layers->on_closed = product.map(
        layers->standing, [](const Automaton& rule, int64_t state) { return rule.after_closed(state); });
    assert(
        std::ranges::all_of(layers->on_closed, [](LayerChange change) { return change.from <= change.to; }));
  }
  for (const Cell cell : marked) {
    layers->marks.push_back({cell, product.map(layers->standing, [&](const Automaton& rule, int64_t state) {
                               return rule.after_cell(state, cell);
                             })});
  }
  const auto if_accepted = [](const Automaton& rule, int64_t state) {
    return rule.accepts(state) ? state : Automaton::kRejected;
  };
  for (int layer = 0; layer < layers->standing; ++layer) {
    if (product.after(layer, if_accepted) != kNoLayer) layers->last.push_back(layer);
  }
  return layers;
}

}  // namespace wc
