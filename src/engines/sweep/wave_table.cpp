#include "engines/sweep/wave_table.hpp"

#include <map>

#include "system/flat_masks.hpp"
#include "system/jump_windows.hpp"

namespace wc::sweep {
namespace {

// Past this, lanes along the counter are always quicker.
constexpr int64_t kMostSumsAsLayers = 64;
constexpr int64_t kMostUnfoldedTransitions = 1 << 14;

// Layer l with the sum s becomes layer l * sums + s.
Layers with_a_layer_for_each_sum(const Layers& layers, const Counter& counter) {
  const auto sums = static_cast<int>(counter.modulus);
  const auto repeated = [sums](const auto& changes) {
    std::decay_t<decltype(changes)> all;
    for (const auto& change : changes) {
      for (int sum = 0; sum < sums; ++sum) {
        all.push_back(change);
        all.back().from = change.from * sums + sum;
        all.back().to = change.to * sums + sum;
      }
    }
    return all;
  };
  Layers wide = layers;
  wide.standing *= sums;
  wide.size *= sums;
  wide.transitions = repeated(layers.transitions);
  wide.on_closed = repeated(layers.on_closed);
  for (Mark& mark : wide.marks) mark.map = repeated(mark.map);
  for (int& layer : layers.is_reversed ? wide.last : wide.first) layer *= sums;
  for (int& layer : layers.is_reversed ? wide.first : wide.last)
    layer = layer * sums + static_cast<int>(counter.remainder);
  return wide;
}

void add_swaps(WaveTable& table, const Counter& counter, Span costs) {
  const auto sums = static_cast<int>(counter.modulus);
  for (int bit = 1; bit < sums; bit *= 2) {
    Mask has_bit{table.costs.get()};
    for (int64_t cost = costs.lo; cost <= costs.hi; ++cost) {
      if ((cost % sums & bit) != 0) has_bit.allowed.add(cost);
    }
    if (has_bit.allowed == ByteSet{}) continue;
    const auto mask = static_cast<int>(table.layers.masks.size());
    table.layers.masks.push_back(has_bit);
    // Swapping the head of a cycle with each later member in turn moves every member on by one.
    std::vector<bool> is_moved(sums);
    for (int head = 0; head < sums; ++head) {
      for (int64_t sum = counter.after(head, bit); !is_moved[head] && sum != head;
           sum = counter.after(sum, bit)) {
        is_moved[sum] = true;
        for (int first = 0; first < table.layers.standing; first += sums)
          table.swaps.push_back({first + head, first + static_cast<int>(sum), mask});
      }
    }
  }
  if (table.layers.is_reversed) std::ranges::reverse(table.swaps);
}

// Sliding needs subtraction, and every column of every row.
bool can_slide(const Layout& layout) {
  const System& system = *layout.system;
  return system.arithmetic.is_modular() && !system.objective && layout.rays == 0 &&
         !layout.frame.has_spans(system.board);
}

std::vector<JumpWindow> windows_of(const WaveTable& table, const Layout& layout) {
  std::vector<JumpWindow> within_row;
  std::vector<JumpWindow> windows;
  for (const Transition& transition : table.layers.transitions) {
    if (!table.terms[transition.move]) continue;
    const Cell step = table.sources[table.terms[transition.move]->source].step;
    (step.row == 0 ? within_row : windows)
        .push_back({transition.from, transition.to, transition.ways, transition.mask, {step, step}});
  }
  join_along(within_row, 1);
  join_along(windows, 1);
  // With no skew, the row above is made in the same step.
  if (layout.skew > 0) join_along(windows, 0);
  windows.insert(windows.end(), within_row.begin(), within_row.end());
  return windows;
}

void slide_over_runs(WaveTable& table, const std::vector<JumpWindow>& windows, int64_t shortest_run) {
  table.layers.transitions.clear();
  table.terms.clear();
  table.sources.clear();
  std::map<WaveTable::Source, int> numbers;
  for (JumpWindow window : windows) {
    int plane = window.from;
    for (const int axis : {1, 0}) {
      const WaveTable::Slide slide{plane, {1 - axis, axis}, window.jumps.span(axis).size()};
      if (slide.length < shortest_run) continue;
      plane =
          table.layers.size + static_cast<int>(std::ranges::find(table.slides, slide) - table.slides.begin());
      if (plane == table.planes()) table.slides.push_back(slide);
      coordinate(window.jumps.hi, axis) = window.jumps.span(axis).lo;
    }
    for_each_cell(window.jumps, [&](Cell step) {
      const auto [known, is_new] = numbers.try_emplace({step, plane - window.from}, numbers.size());
      if (is_new) {
        table.sources.push_back(known->first);
        table.terms.emplace_back(Term{known->second});
      }
      table.layers.transitions.push_back(
          {window.from, window.to, known->second, true, window.ways, window.mask});
    });
  }
}

}  // namespace

std::optional<WaveTable> WaveTable::of(const Layout& layout, int64_t shortest_run) {
  const System& system = *layout.system;
  WaveTable table{masked_where_made(*layout.layers, system.moves), layout.move_terms(), {}, {}, {}, {}};
  for (const Cell step : layout.steps()) table.sources.push_back({step});
  if (const std::optional<Counter>& counter = system.counter) {
    const std::shared_ptr<const Costs>& costs = system.board.costs;
    if (counter->accepted != Counter().accepted || counter->modulus > kMostSumsAsLayers ||
        costs->narrow() == nullptr ||
        counter->modulus * std::ssize(table.layers.transitions) > kMostUnfoldedTransitions)
      return {};
    table.layers = with_a_layer_for_each_sum(table.layers, *counter);
    table.costs = std::make_shared<const Letters>(Letters{{costs, costs->narrow()}, system.board.box});
    add_swaps(table, *counter, costs->range());
  }
  if (layout.jumps >= shortest_run && can_slide(layout))
    slide_over_runs(table, windows_of(table, layout), shortest_run);
  return table;
}

std::vector<int64_t> WaveTable::rows_back() const {
  std::vector<int64_t> rows(planes());
  const auto read = [&](size_t plane, int64_t back) { rows[plane] = std::max(rows[plane], back); };
  for (const Transition& transition : layers.transitions) {
    if (const std::optional<Term>& term = terms[transition.move])
      read(transition.from + sources[term->source].planes_on, sources[term->source].step.row);
  }
  for (size_t k = 0; k < slides.size(); ++k) {
    read(layers.size + k, slides[k].along.row);
    read(slides[k].of, slides[k].length * slides[k].along.row);
  }
  return rows;
}

}  // namespace wc::sweep
