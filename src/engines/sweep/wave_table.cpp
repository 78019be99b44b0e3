#include "engines/sweep/wave_table.hpp"

#include <map>

#include "system/flat_masks.hpp"
#include "system/jump_windows.hpp"

namespace wc::sweep {
namespace {

// Past this, lanes along the counter are always quicker.
constexpr int64_t kMostSumsAsLayers = 64;
constexpr int64_t kMostUnfoldedTransitions = 1 << 14;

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

// A factor that is not read on the cell that is made is gathered apart for each move.
void shift_factors(WaveTable& table, const Moves& moves) {
  for (Transition& transition : table.layers.transitions) {
    if (transition.factor == kNoFactor) continue;
    const bool is_read_at_source =
        table.layers.factors[transition.factor].on_departure != table.layers.is_reversed;
    const std::pair own(transition.factor,
                        is_read_at_source ? -table.layers.step_of(moves[transition.move]) : Cell{});
    transition.factor = static_cast<int>(std::ranges::find(table.factors, own) - table.factors.begin());
    if (transition.factor == std::ssize(table.factors)) table.factors.push_back(own);
  }
}

// Sliding needs subtraction, and every column of every row.
bool can_slide(const Layout& layout) {
  const System& system = *layout.system;
  return system.arithmetic.is_modular() && !system.has(kObjective | kFactors) && layout.rays == 0 &&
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
  shift_factors(table, system.moves);
  if (const std::optional<Counter>& counter = system.counter) {
    const std::shared_ptr<const Costs>& costs = system.board.costs;
    if (counter->accepted != Counter().accepted || counter->modulus > kMostSumsAsLayers ||
        costs->narrow() == nullptr ||
        counter->modulus * std::ssize(table.layers.transitions) > kMostUnfoldedTransitions)
      return {};
    table.layers =
        table.layers.repeated(static_cast<int>(counter->modulus), static_cast<int>(counter->remainder));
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
