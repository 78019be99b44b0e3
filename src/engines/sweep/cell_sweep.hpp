// The textbook sweep, a cell at a time, over any ring. Threads take rows in turn, each trailing the one
// above.
#pragma once

#include <algorithm>

#include "arith/rings.hpp"
#include "base/workers.hpp"
#include "engines/sweep/driver.hpp"
#include "engines/sweep/feed.hpp"
#include "engines/sweep/recipe.hpp"

namespace wc::sweep {

template <class Ring>
class CellSweep {
 public:
  using Value = typename Ring::Value;

  /// If `sink` is set, it gets an atlas a row at a time, in the frame's order.
  CellSweep(const Layout& layout, Ring ring, const Arithmetic& arithmetic, int threads, Sink sink,
            Context& context)
      : layout_(layout),
        ring_(ring),
        arithmetic_(arithmetic),
        threads_(threads),
        sink_(std::move(sink)),
        context_(context),
        recipe_(recipe_of(layout)),
        rows_(layout.rows_back + threads) {
    if (!layout.fills_atlas()) sums_.resize(static_cast<size_t>(numbers_kept(layout)));
    if (layout.fills_atlas() && !sink_) atlas_ = Numbers::zeros(arithmetic, layout.frame.box.cells());
  }

  Numbers run(int64_t band_height) {
    Feed feed(layout_, band_height, context_);
    for (Band band; feed.next(band);) {
      fill_bits(band, layout_, false, context_);
      if (band.restarts) {
        for (Row& row : rows_) row.span = {};
        std::ranges::fill(sums_, Value());
      }
      run_workers(context_, threads_, [&](int thread) {
        Scratch scratch{std::vector<Source>(recipe_.terms.size()), Pulse(context_)};
        for (int64_t r = thread; r < band.rows; r += threads_) sweep_row(band, r, scratch);
      });
    }
    if (layout_.fills_atlas()) return std::move(atlas_);
    Numbers numbers = Numbers::zeros(arithmetic_, sums_.size());
    for (size_t i = 0; i < sums_.size(); ++i) numbers.set(i, std::move(sums_[i]));
    return numbers;
  }

 private:
  static constexpr std::string_view kWhat = "the counts (--mod and --approx keep them small)";

  struct Row {
    Span span;
    /// For each column its planes, and last the count, which differs from plane 0 where routes stop.
    std::vector<Value> values;
    Lease lease;
    Lease digits;
    /// Which row this is, once its span is set; and the column before which it is done.
    std::atomic<int64_t> number = -1;
    std::atomic<int64_t> done_before = 0;
    /// Past this column its numbers are 0, and `values` is stale. The span's end until it is known.
    std::atomic<int64_t> last_live = 0;
  };
  struct Source {
    const Value* values = nullptr;
    /// The columns of the row being made for which the term is on the board.
    Span cols;
    uint64_t ways = 1;
    const Row* row = nullptr;
  };
  struct Scratch {
    std::vector<Source> sources;
    Pulse pulse;
  };

  Row& row_number(int64_t number) { return rows_[number % rows_.size()]; }
  [[nodiscard]] int64_t values_per_cell() const { return recipe_.planes() + (stops_ ? 1 : 0); }

  // A row's being ready up to a column implies that of the rows above, and a little further.
  void await_above(int64_t number, int64_t col) {
    if (threads_ == 1 || number == 0) return;
    const Row& above = row_number(number - 1);
    wait_until(context_, [&] {
      const int64_t holds = above.number.load(std::memory_order_acquire);
      return holds > number - 1 ||
             (holds == number - 1 && above.done_before.load(std::memory_order_acquire) > col);
    });
  }

  void open_row(Row& row, int64_t number, Span span, Scratch& scratch) {
    if (const int64_t size = span.size() * values_per_cell(); size > std::ssize(row.values)) {
      context_.resize(row.lease, (row.values.empty() ? 1.0 : 2.0) * size * sizeof(Value), kWhat);
      row.values.resize(size);
    }
    row.span = span;
    row.last_live.store(span.hi, std::memory_order_relaxed);
    await_above(number, INT64_MIN);
    row.done_before.store(INT64_MIN + 1, std::memory_order_relaxed);
    row.number.store(number, std::memory_order_release);
    for (size_t k = 0; k < recipe_.terms.size(); ++k) {
      const Term& term = recipe_.terms[k];
      const Row* from = number < term.step.row ? nullptr : &row_number(number - term.step.row);
      scratch.sources[k] = from == nullptr || from->span.empty()
                               ? Source{}
                               : Source{from->values.data() + term.plane,
                                        {from->span.lo + term.step.col, from->span.hi + term.step.col},
                                        term.ways,
                                        from};
    }
  }

  // Cuts the sources to their live columns, and says whether any reaches `col`. Walls may leave most of a
  // board at 0.
  bool is_fed(int64_t col, const Row& row, int64_t own_last_live, std::vector<Source>& sources) const {
    bool fed = false;
    for (size_t k = 0; k < sources.size(); ++k) {
      Source& source = sources[k];
      const int64_t aside = recipe_.terms[k].step.col;
      if (source.row == nullptr) continue;
      source.cols.hi = source.row->last_live.load(std::memory_order_acquire) + aside;
      const Span live{source.cols.lo, source.row == &row ? own_last_live + aside : source.cols.hi};
      fed = fed || (!live.empty() && live.hi >= col);
    }
    return fed;
  }

  void sweep_row(const Band& band, int64_t r, Scratch& scratch) {
    const int64_t number = band.first_row + r;
    const Span drawn = band.span(r);
    const Span span = overlap(drawn, layout_.cone.cols(number));
    Row& row = row_number(number);
    open_row(row, number, span, scratch);
    // Rows of a shaped board may be far apart, so their cursors start at the span.
    auto origin = std::ranges::lower_bound(band.origins, Spot{r, span.lo});
    auto goal = std::ranges::lower_bound(band.goals, Spot{r, span.lo});
    const auto take = [r](auto& next, const std::vector<Spot>& spots, int64_t col) {
      const bool here = next != spots.end() && next->row == r && next->col == col;
      next += here ? 1 : 0;
      return here;
    };
    const bool all_stop = stops_ && layout_.system->end.any;
    const int64_t block = context_.eager() ? 2 : std::is_same_v<Value, Integer> ? 32 : 512;
    const int64_t per_cell = values_per_cell();
    const uint64_t* const bits = band.row_bits(r);
    double digits = 0;
    int64_t last_live = span.lo - 1;
    for (int64_t first = span.lo; first <= span.hi; first += block) {
      const int64_t last = std::min(span.hi, first + block - 1);
      await_above(number, last + layout_.cols_aside);
      const bool starts_later = recipe_.adds_one || (origin != band.origins.end() && origin->row == r);
      if (!is_fed(first, row, last_live, scratch.sources) && !starts_later) break;
      const double digits_before = digits;
      for (int64_t col = first, i = first - span.lo; col <= last; ++col, ++i) {
        const bool starts = take(origin, band.origins, col) || recipe_.adds_one;
        const bool stops = stops_ && (layout_.backward ? starts : take(goal, band.goals, col) || all_stop);
        Value* const cell = &row.values[i * per_cell];
        if (const int64_t bit = col - drawn.lo; (bits[bit >> 6] >> (bit & 63) & 1) != 0) {
          make_cell(cell, col, starts, stops, scratch.sources);
        } else {
          std::for_each(cell, cell + per_cell, set_zero<Value>);
        }
        digits += Ring::heap_bytes(*cell);
      }
      int64_t live = (last + 1 - span.lo) * per_cell - 1;
      while (live >= (first - span.lo) * per_cell && is_zero(row.values[live])) --live;
      if (live >= (first - span.lo) * per_cell) last_live = span.lo + live / per_cell;
      scratch.pulse(last - first + 1 + static_cast<int64_t>(digits - digits_before) / 64);
      if (threads_ > 1) row.done_before.store(last + 1, std::memory_order_release);
      if (digits * per_cell > row.digits.bytes()) context_.resize(row.digits, 1.1 * digits * per_cell, kWhat);
    }
    row.last_live.store(last_live, std::memory_order_release);
    scratch.pulse();
    await_above(number, INT64_MAX - 1);
    commit(band, r, row, digits);
    row.done_before.store(INT64_MAX, std::memory_order_release);
  }

  void make_cell(Value* cell, int64_t col, bool starts, bool stops,
                 const std::vector<Source>& sources) const {
    const int64_t per_cell = values_per_cell();
    const auto add_term = [&](Value& sum, const Source& source, uint64_t ways) {
      if (source.cols.contains(col))
        ring_.add_times(sum, source.values[(col - source.cols.lo) * per_cell], ways);
    };
    // An exact count grows in place; the others are quicker in registers.
    std::conditional_t<std::is_same_v<Value, Integer>, Value&, Value> count = cell[0];
    set_zero(count);
    // Backwards, only the empty route leaves a cell where routes stop.
    if (!(stops && layout_.backward)) {
      for (const Source& source : sources) add_term(count, source, source.ways);
    }
    if (starts) ring_.add(count, ring_.from(1));
    if (stops_) cell[per_cell - 1] = count;
    if (stops && !layout_.backward) set_zero(count);
    if constexpr (!std::is_same_v<Value, Integer>) cell[0] = count;
    for (int ray = 0; ray < recipe_.rays; ++ray)
      add_term(cell[1 + ray] = count, sources[recipe_.jumps + ray], 1);
  }

  // One row at a time, in order.
  void commit(const Band& band, int64_t r, const Row& row, double digits) {
    const auto count_at = [&](int64_t col) -> const Value& {
      return row.values[(col - row.span.lo) * values_per_cell() + (stops_ ? recipe_.planes() : 0)];
    };
    const Span live{row.span.lo, row.last_live.load(std::memory_order_relaxed)};
    if (ends_everywhere(layout_)) {
      for (int64_t col = live.lo; col <= live.hi; ++col) ring_.add(sums_[0], count_at(col));
    } else if (!layout_.fills_atlas()) {
      for (auto goal = std::ranges::lower_bound(band.goals, Spot{r});
           goal != band.goals.end() && goal->row == r; ++goal) {
        if (live.contains(goal->col)) ring_.add(sums_[goal->slot], count_at(goal->col));
      }
    } else if (sink_) {
      const Lease copy =
          context_.reserve(digits + Numbers::bytes_each(arithmetic_) * layout_.frame.cols(), kWhat);
      Numbers line = Numbers::zeros(arithmetic_, layout_.frame.cols());
      for (int64_t col = live.lo; col <= live.hi; ++col) line.set(col, count_at(col));
      sink_(line);
    } else {
      context_.resize(atlas_digits_, atlas_digits_.bytes() + digits, kWhat);
      const Strides strides = strides_of(layout_.frame);
      const int64_t first = strides.first + (band.first_row + r) * strides.row;
      for (int64_t col = live.lo; col <= live.hi; ++col) atlas_.set(first + col * strides.col, count_at(col));
    }
  }

  const Layout& layout_;
  Ring ring_;
  Arithmetic arithmetic_;
  int threads_;
  Sink sink_;
  Context& context_;
  Recipe recipe_;
  bool stops_ = layout_.stops();
  std::vector<Row> rows_;
  std::vector<Value> sums_;
  Numbers atlas_;
  Lease atlas_digits_;
};

}  // namespace wc::sweep
