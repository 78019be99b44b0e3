// Each cell holds a list of counts, indexed by running cost. It is the sum of the lists that feed it, shifted
// by the cell's cost, so the work is plain vector additions. Threads take rows in turn, each staying a few
// columns behind the row above.
#include "engines/budget/cost_sweep.hpp"

#include "arith/rings.hpp"
#include "base/workers.hpp"
#include "engines/budget/sum_kernel.hpp"

namespace wc::budget {
namespace {

static_assert(kSpareLanes == 3 * kMostLanes, "a list is aligned at its window, and has room to overrun");
// Telling another core of progress moves a cache line, which takes as long as adding about 1000 lanes.
constexpr int64_t kLanesBetweenSignals = 1 << 15;

constexpr int64_t whole_vectors(int64_t lanes) { return (lanes + kMostLanes - 1) / kMostLanes * kMostLanes; }

template <class Lane>
class CostSweep {
 public:
  CostSweep(const Windows& windows, Modulus modulus, int threads, std::span<uint64_t> residues,
            Context& context)
      : windows_(windows),
        pass_(windows.pass()),
        ring_{modulus},
        sum_(sum_kernel<Lane>(context.simd(), modulus)),
        context_(context),
        residues_(residues),
        rows_(pass_.depth() + threads),
        workers_(threads) {
    for (Row& row : rows_) {
      row.lanes.resize(windows.widest_row() + kSpareLanes * pass_.cols());
      row.origins.resize(pass_.cols());
    }
  }

  void run(std::pair<double, double> progress) {
    const auto threads = static_cast<int>(workers_.size());
    run_workers(context_, threads, [&](int index) {
      Pulse pulse(context_);
      for (int64_t r = index; r < pass_.rows(); r += threads) {
        sweep_row(r, workers_[index], workers_[(index + threads - 1) % threads], pulse);
        context_.report(progress.first +
                        progress.second * static_cast<double>(r) / static_cast<double>(pass_.rows()));
      }
    });
    for (const Worker& worker : workers_) ring_.add(residues_[0], worker.first_residue);
  }

 private:
  struct Row {
    Buffer<Lane> lanes;
    /// Index x of a column's list is at lanes[origins[column] + x].
    std::vector<int64_t> origins;
  };
  struct alignas(64) Worker {
    /// Every cell before this one, counted row by row, is done as far as this worker is concerned.
    alignas(64) std::atomic<int64_t> done = 0;
    /// Only number 0 of the answer can have several sinks.
    alignas(64) uint64_t first_residue = 0;
    /// The rows that the steps come from, and the lists to add.
    std::vector<const Row*> feeders;
    std::vector<const Lane*> terms;
  };

  void sweep_row(int64_t r, Worker& worker, const Worker& above, Pulse& pulse) {
    const int64_t cols = pass_.cols();
    Row& row = rows_[r % rows_.size()];
    worker.feeders.clear();
    for (const RowPass::Step& step : pass_.steps())
      worker.feeders.push_back(&rows_[(r + rows_.size() - step.rows) % rows_.size()]);
    int64_t used = 0;
    int64_t signalled = 0;
    int64_t seen = 0;
    for (int64_t c = 0; c < cols; ++c) {
      const int64_t needed = (r - 1) * cols + std::min(c + pass_.lag() + 1, cols);
      if (seen < needed)
        wait_until(context_, [&] { return (seen = above.done.load(std::memory_order_acquire)) >= needed; });
      const Span window = windows_.window(r, c);
      if (window.empty()) continue;
      const Span stored = windows_.stored(r, c);
      const int64_t first = used + whole_vectors(window.lo - stored.lo);
      used = first + whole_vectors(stored.hi + 1 - window.lo) + kMostLanes;
      row.origins[c] = first - window.lo;
      Lane* list = &row.lanes[first];
      fill_list(r, c, list, worker);
      std::fill(list - (window.lo - stored.lo), list, 0);
      const Lane beyond = windows_.meaning() == Meaning::at_most ? list[window.size() - 1] : 0;
      std::fill_n(list + window.size(), stored.hi - window.hi, beyond);
      if (windows_.role(r, c).sink) read_answer(r, c, list, worker);
      pulse(1 + stored.size() / 64);
      if (used - signalled < kLanesBetweenSignals && !context_.eager()) continue;
      signalled = used;
      worker.done.store(r * cols + c + 1, std::memory_order_release);
    }
    worker.done.store((r + 1) * cols, std::memory_order_release);
  }

  // `list` is where the cell's window begins.
  void fill_list(int64_t r, int64_t c, Lane* list, Worker& worker) const {
    const Span window = windows_.window(r, c);
    const int64_t shift = windows_.shift(r, c);
    if (windows_.meaning() == Meaning::remainder) {
      // The low end first, because the kernel overruns.
      add_feeders(r, c, {window.size() - shift, window.hi}, list, worker);
      add_feeders(r, c, {0, window.hi - shift}, list + shift, worker);
    } else {
      add_feeders(r, c, {window.lo - shift, window.hi - shift}, list, worker);
    }
    if (!windows_.role(r, c).seed) return;
    const Span alone = overlap(window, {shift, windows_.meaning() == Meaning::at_most ? window.hi : shift});
    for (int64_t x = alone.lo; x <= alone.hi; ++x) {
      Lane& count = list[x - window.lo];
      count = count == ring_.modulus.largest ? 0 : count + 1;
    }
  }

  void add_feeders(int64_t r, int64_t c, Span indexes, Lane* sum, Worker& worker) const {
    worker.terms.clear();
    for (const RowPass::Step& step : pass_.steps_to(c)) {
      if (!windows_.role(r, c).fed) break;
      const int64_t row = r - step.rows;
      const int64_t col = c - step.cols;
      if (!pass_.contains(row, col) || !windows_.role(row, col).feeds || windows_.window(row, col).empty())
        continue;
      const Row& feeder = *worker.feeders[step.number];
      const Lane* term = &feeder.lanes[feeder.origins[col] + indexes.lo];
      for (uint64_t way = 0; way < step.ways; ++way) worker.terms.push_back(term);
    }
    sum_(sum, worker.terms, indexes.size(), ring_.modulus);
  }

  void read_answer(int64_t r, int64_t c, const Lane* list, Worker& worker) const {
    const Span window = windows_.window(r, c);
    const int64_t x =
        windows_.meaning() == Meaning::at_most ? std::min(windows_.target(), window.hi) : windows_.target();
    if (!window.contains(x)) return;
    const int64_t slot = pass_.slot(r, c);
    ring_.add(slot == 0 ? worker.first_residue : residues_[slot], list[x - window.lo]);
  }

  const Windows& windows_;
  const RowPass& pass_;
  ModularRing ring_;
  SumKernel<Lane> sum_;
  Context& context_;
  std::span<uint64_t> residues_;
  /// A row's place is reused once the worker that takes it has finished the last row to read it.
  std::vector<Row> rows_;
  std::vector<Worker> workers_;
};

}  // namespace

void sweep_costs(const Windows& windows, Modulus modulus, int threads, std::pair<double, double> progress,
                 std::span<uint64_t> residues, Context& context) {
  if (modulus.fits_32_bits())
    return CostSweep<uint32_t>(windows, modulus, threads, residues, context).run(progress);
  CostSweep<uint64_t>(windows, modulus, threads, residues, context).run(progress);
}

}  // namespace wc::budget
