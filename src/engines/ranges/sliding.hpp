// Sliding sums. Down the board, a window keeps one sum for each column: it adds the row that enters and
// subtracts the row that leaves. Along a row, a window is a difference of two prefix sums.
//
//   . . a a a . . .
//   . . a a a . . .      count[x] += the sum over a = prefix[4] - prefix[1], of the columns' sums
//   . . . . . . x .
//
// Time O(cells * windows), or that for each step. Memory O(columns * rows back * layers).
#pragma once

#include "engines/ranges/windows.hpp"
#include "passes/results.hpp"

namespace wc::ranges {

/// The ring can subtract.
template <class Ring>
class SlidingSums {
 public:
  using Value = typename Ring::Value;

  SlidingSums(const System& system, const Scheme& scheme, const Ring& ring, Context& context)
      : system_(system),
        scheme_(scheme),
        layers_(scheme.layers),
        ring_(ring),
        context_(context),
        cols_(scheme.cols),
        results_(system, ring, system.numbers(), context),
        lease_(context.reserve(numbers_held(system, scheme) * sizeof(Value) + 2 * static_cast<double>(cols_),
                               kWhat)),
        prefixes_((layers_.size + 1) * (cols_ + 1), Value{}),
        column_sums_(scheme.windows.size() * cols_, Value{}),
        bits_(BitGrid::stride_for(cols_)) {}

  static double numbers_held(const System& system, const Scheme& scheme) {
    const auto rows = static_cast<double>(system.lengths ? 2 * scheme.rows : scheme.rows_back() + 1);
    return ((rows + 1) * scheme.layers.size + static_cast<double>(scheme.windows.size()) + 1) *
           static_cast<double>(scheme.cols + 1);
  }

  Answer run() && {
    system_.lengths ? run_steps() : run_rows();
    return std::move(results_).finish();
  }

 private:
  static constexpr std::string_view kWhat = "the rows of counts (--mod keeps exact ones small)";

  // Rows of each layer, in a ring.
  struct Rows {
    Rows(int64_t height, int layers, int64_t cols)
        : height(height), cols(cols), values(height * layers * cols, Value{}) {}
    Value* at(int layer, int64_t row) { return &values[(layer * height + row % height) * cols]; }

    int64_t height;
    int64_t cols;
    Buffer<Value> values;
  };

  void run_rows() {
    Rows counts(scheme_.rows_back() + 1, layers_.size, cols_);
    for (int64_t row = 0; row < scheme_.rows; ++row) {
      context_.report(static_cast<double>(row) / static_cast<double>(scheme_.rows));
      slide_down(counts, row);
      begin_row(counts, row, true);
      for (const Chain& chain : scheme_.chains) {
        for (const JumpWindow& window : chain.fed)
          add_window(window, counts.at(window.from, row), row, counts.at(window.to, row));
        run_chain(chain, counts, row);
      }
      read_row(counts, row, 0);
      charge(counts, row);
    }
  }

  void run_steps() {
    Rows before(scheme_.rows, layers_.size, cols_);
    Rows counts = before;
    for (int64_t step = 0; step <= system_.lengths->hi; ++step, std::swap(before, counts)) {
      context_.report(static_cast<double>(step) / static_cast<double>(system_.lengths->hi + 1));
      for (Value& sum : column_sums_) set_zero(sum);
      for (int64_t row = 1 - scheme_.rows; row < 0; ++row) slide_down(before, row);
      // An atlas of shorter routes too has routes set out at every step, and is read once.
      const bool reads =
          is_atlas(system_.task) ? step == system_.lengths->hi : system_.lengths->contains(step);
      for (int64_t row = 0; row < scheme_.rows; ++row) {
        slide_down(before, row);
        begin_row(counts, row, step == 0 || (is_atlas(system_.task) && system_.allows_fewer_steps()));
        for (const Chain& chain : scheme_.chains) run_chain(chain, counts, row);
        if (reads) read_row(counts, row, step);
        charge(counts, row);
      }
    }
  }

  void slide_down(Rows& from, int64_t row) {
    const Ring ring = ring_;
    Value* sums = column_sums_.data();
    for (const JumpWindow& window : scheme_.windows) {
      if (const int64_t entering = row - window.jumps.lo.row; entering >= 0 && entering < scheme_.rows) {
        const Value* const counts = from.at(window.from, entering);
        for (int64_t col = 0; col < cols_; ++col) ring.add(sums[col], counts[col]);
      }
      if (const int64_t leaving = row - window.jumps.hi.row - 1; leaving >= 0 && leaving < scheme_.rows) {
        const Value* const counts = from.at(window.from, leaving);
        for (int64_t col = 0; col < cols_; ++col) ring.subtract(sums[col], counts[col]);
      }
      sums += cols_;
      pulse_(1 + cols_);
    }
  }

  // Calls visit(column, cell) for the row's cells among the ends.
  template <class Visit>
  void for_each_end(const Ends& ends, int64_t row, Visit visit) const {
    const Cell first = scheme_.to_board(row, 0);
    if (ends.is_listed() && scheme_.across.col == 1) {
      for (auto cell = std::ranges::lower_bound(ends.cells, first);
           cell != ends.cells.end() && *cell < first + Cell{0, cols_}; ++cell)
        visit(cell->col - first.col, *cell);
      return;
    }
    for (int64_t col = 0; col < cols_; ++col) {
      if (const Cell cell = first + col * scheme_.across; ends.contains(cell, system_.board.box))
        visit(col, cell);
    }
  }

  // Sets the row to the routes that set out on it, and those that come from other rows.
  void begin_row(Rows& counts, int64_t row, bool sets_out) {
    const Cell first = scheme_.to_board(row, 0);
    if (scheme_.across.col == 1) {
      system_.board.open_bits(first.row, {first.col, first.col + cols_ - 1}, bits_.data());
    } else {
      std::ranges::fill(bits_, 0);
      for (int64_t col = 0; col < cols_; ++col)
        bits_[col / 64] |= uint64_t{system_.board.is_open(first + Cell{col, 0})} << col % 64;
    }
    for (int layer = 0; layer < layers_.size; ++layer)
      std::for_each_n(counts.at(layer, row), cols_, [](Value& count) { set_zero(count); });
    const auto set_out = [&](int64_t col, Cell cell) {
      for (const int layer : layers_.first_at(cell)) counts.at(layer, row)[col] = ring_.from(1);
    };
    if (sets_out) for_each_end(layers_.is_reversed ? system_.end : system_.start, row, set_out);
    for (size_t k = 0; k < scheme_.windows.size(); ++k)
      add_window(scheme_.windows[k], &column_sums_[k * cols_], row, counts.at(scheme_.windows[k].to, row));
  }

  [[nodiscard]] bool allows(const JumpWindow& window, int64_t row, int64_t col) const {
    return window.mask == kNoMask || layers_.masks[window.mask].holds(scheme_.to_board(row, col));
  }

  // prefix[i] is the sum of the first i counts. The jumps lead to place `i`.
  void add_difference(const Ring& ring, const Value* prefix, int64_t i, Span jumps, uint64_t ways,
                      Value& sum) {
    if constexpr (std::is_integral_v<Value>) {
      Value difference = prefix[std::clamp<int64_t>(i - jumps.lo + 1, 0, cols_)];
      ring.subtract(difference, prefix[std::clamp<int64_t>(i - jumps.hi, 0, cols_)]);
      ring.add_times(sum, difference, ways);
    } else {
      spare_ = prefix[std::clamp<int64_t>(i - jumps.lo + 1, 0, cols_)] -
               prefix[std::clamp<int64_t>(i - jumps.hi, 0, cols_)];
      ring.add_times(sum, spare_, ways);
      pulse_(static_cast<int64_t>(Ring::heap_bytes(sum)) / 16);
    }
  }

  void add_window(const JumpWindow& window, const Value* from, int64_t row, Value* to) {
    const Ring ring = ring_;
    const Span jumps = window.jumps.span(1);
    pulse_(1 + cols_);
    if (jumps.size() == 1) {
      for (int64_t col = std::max<int64_t>(jumps.lo, 0); col < std::min(cols_, cols_ + jumps.lo); ++col) {
        if (allows(window, row, col)) ring.add_times(to[col], from[col - jumps.lo], window.ways);
      }
      return;
    }
    Value* const prefix = &prefixes_[layers_.size * (cols_ + 1)];
    for (int64_t col = 0; col < cols_; ++col) ring.add(prefix[col + 1] = prefix[col], from[col]);
    for (int64_t col = 0; col < cols_; ++col) {
      if (allows(window, row, col)) add_difference(ring, prefix, col, jumps, window.ways, to[col]);
    }
  }

  // It also clears the closed cells. Prefixes run in the chain's direction.
  void run_chain(const Chain& chain, Rows& counts, int64_t row) {
    const Ring ring = ring_;
    lines_.resize(layers_.size);
    for (const int layer : chain.layers) lines_[layer] = counts.at(layer, row);
    for (int64_t i = 0; i < cols_; ++i) {
      const int64_t col = chain.direction > 0 ? i : cols_ - 1 - i;
      for (const JumpWindow& window : chain.own) {
        const Span jumps = window.jumps.span(1);
        if (!allows(window, row, col)) continue;
        add_difference(ring, &prefixes_[window.from * (cols_ + 1)], i,
                       chain.direction > 0 ? jumps : Span{-jumps.hi, -jumps.lo}, window.ways,
                       lines_[window.to][col]);
      }
      const uint64_t is_open = bits_[col >> 6] >> (col & 63) & 1;
      for (const int layer : chain.layers) {
        Value& count = lines_[layer][col];
        if constexpr (std::is_integral_v<Value>) count &= -static_cast<Value>(is_open);
        if constexpr (!std::is_integral_v<Value>) count *= is_open;
        Value* const prefix = &prefixes_[layer * (cols_ + 1) + i];
        if (!chain.own.empty()) ring.add(prefix[1] = prefix[0], count);
      }
    }
    pulse_(1 + cols_);
  }

  void read_row(Rows& counts, int64_t row, int64_t step) {
    const Task task = system_.task;
    for_each_end(is_atlas(task) || task == Task::series_along ? Ends{.any = true} : system_.end, row,
                 [&](int64_t col, Cell cell) {
                   Value sum{};
                   for (const int layer : layers_.last_at(cell)) ring_.add(sum, counts.at(layer, row)[col]);
                   if (is_atlas(task)) return results_.put(system_.window.index(cell), std::move(sum));
                   const std::optional<int64_t> slot = task == Task::series_along ? system_.term_at(cell)
                                                       : task == Task::count      ? 0
                                                                                  : step;
                   if (slot) results_.add(*slot, sum);
                 });
  }

  // Every number held is taken to be as long as the row's longest.
  void charge(Rows& counts, int64_t row) {
    if constexpr (!std::is_integral_v<Value>) {
      double longest = 0;
      for (int layer = 0; layer < layers_.size; ++layer) {
        std::for_each_n(counts.at(layer, row), cols_,
                        [&](const Value& count) { longest = std::max(longest, Ring::heap_bytes(count)); });
      }
      if (const double bytes = longest * numbers_held(system_, scheme_); bytes > digits_.bytes())
        context_.resize(digits_, bytes, kWhat);
    }
  }

  const System& system_;
  const Scheme& scheme_;
  const Layers& layers_;
  Ring ring_;
  Context& context_;
  Pulse pulse_{context_};
  int64_t cols_;
  Results<Ring> results_;
  Lease lease_;
  Lease digits_;
  /// One for each layer, and one more.
  Buffer<Value> prefixes_;
  /// For each window.
  Buffer<Value> column_sums_;
  std::vector<uint64_t> bits_;
  std::vector<Value*> lines_;
  Value spare_{};
};

}  // namespace wc::ranges
