// Wavefront DP: count[r][c] = open[r][c] ? the sum of the counts one move back : 0  (mod M).
// A row is a serial chain, but the cells of a slanted line never feed each other. So a band of rows is swept
// by such a line, row i in vector lane i and `skew` columns behind the row above:
//
//     row 0:  0 1 2 3      <- the step at which each cell is made
//     row 1:  1 2 3 4
//     row 2:  2 3 4 5
//
// The bands are pipelined over the threads. Time O(cells * moves / lanes). Memory O(columns * rows back).
#include <cmath>

#include "engines/sweep/sweep.hpp"
#include "engines/sweep/wave_worker.hpp"

namespace wc::sweep {
namespace {

// The masks of a taller band no longer stay in the first-level cache.
constexpr int64_t kTallBand = 256;
// An atlas keeps 32 lines, and writes to every row of the band at once.
constexpr int64_t kTallAtlasBand = 64;

constexpr Work kWorkPerStep = 6 * kScalarAddition;
constexpr Work kWorkPerRow = 12 * kScalarAddition;

struct BandShape {
  int64_t height = 0;
  double steps = 0;
  Work work = INFINITY * kScalarAddition;
};

// A taller band spreads each step's overhead, but wastes more on its two slanted edges.
BandShape best_band(const Layout& layout, const Context& context) {
  const int64_t lanes =
      lanes_of(context.simd(), static_cast<size_t>(Numbers::bytes_each(layout.system->arithmetic)));
  const int64_t least =
      (std::max<int64_t>(layout.rows_back * lanes, 1) + kStepsPerMask - 1) / kStepsPerMask * kStepsPerMask;
  const int64_t tall = context.eager()        ? kVectorsInRegisters * lanes
                       : layout.fills_atlas() ? kTallAtlasBand
                                              : kTallBand;
  const int64_t most = std::max(least, tall);
  BandShape best;
  for (int64_t height = least; height <= most; height += kStepsPerMask) {
    const double slant = (static_cast<double>(layout.skew) + layout.drift) * static_cast<double>(height);
    const double steps = layout.width + slant + static_cast<double>(longest_lag(layout) + kStepsPerMask);
    const double vectors =
        static_cast<double>(height) / static_cast<double>(lanes) + static_cast<double>(layout.rows_back);
    const Work sums = vectors * (layout.additions + 1) * kVectorAddition;
    const Work step = stays_in_registers(layout, height, context) ? 0.7 * sums : kWorkPerStep + sums;
    const double skipped = (1 - layout.live_share) * layout.width;
    const Work work = std::ceil(layout.rows / static_cast<double>(height)) * (steps - skipped) * step;
    if (work.seconds() < best.work.seconds()) best = {height, steps, work};
    if (static_cast<double>(height) >= layout.rows) break;
  }
  return best;
}

int wave_threads(const Layout& layout, const BandShape& band, const Context& context) {
  // A band can start only when the one above is well under way.
  const double lead =
      static_cast<double>(layout.skew * band.height) + 1024 + layout.drift * static_cast<double>(band.height);
  const double abreast = std::min(context.eager() ? INFINITY : band.steps / lead,
                                  std::ceil(layout.rows / static_cast<double>(band.height)));
  return static_cast<int>(std::clamp<double>(abreast, 1, context.threads_for(band.work.seconds())));
}

// Besides its seam.
double wave_worker_bytes(const Layout& layout, int64_t height) {
  const auto lines =
      static_cast<double>(ring_length(layout) * (1 + layout.rays) * (2 * height) + 48 * height);
  const double rows = layout.fills_atlas() && layout.sinks()
                          ? static_cast<double>(height) * static_cast<double>(layout.frame.cols())
                          : 0;
  const double gates = layout.system->has(kWalls) ? layout.jumps + layout.rays : 0;
  return (lines + rows) * Numbers::bytes_each(layout.system->arithmetic) + Feed::bytes(layout, height) +
         gates * (BitGrid::bytes_for(height, layout.frame.cols()) + 128.0 * static_cast<double>(height));
}

std::optional<Estimate> wavefront_cost(const Layout& layout, const Context& context) {
  const Arithmetic& arithmetic = layout.system->arithmetic;
  const bool has_walls = layout.system->has(kWalls);
  if (!suits_a_wave(layout) || (has_walls && layout.frame.across() != Cell{0, 1})) return {};
  const BandShape band = best_band(layout, context);
  const double seam =
      static_cast<double>(layout.rows_back * (1 + layout.rays)) * Numbers::bytes_each(arithmetic);
  const double worker = wave_worker_bytes(layout, band.height) + 2 * band.steps * seam;
  const double widest =
      layout.frame.has_spans(layout.system->board)
          ? static_cast<double>(layout.frame.cols()) * (2 * seam + static_cast<double>(band.height) / 8)
          : 0;
  const double atlas = layout.fills_atlas() ? layout.frame.box().volume() : 0;
  const int threads = wave_threads(layout, band, context);
  return Estimate{.work = 50 * kAllocation + (has_walls ? 2 : 1) * band.work + layout.rows * kWorkPerRow +
                          atlas * kScalarAddition,
                  .bytes = threads * (2 * worker + widest),
                  .least_bytes = worker,
                  .threads = threads};
}

template <class T>
Numbers sweep_waves(const Layout& layout, Context& context) {
  const BandShape band = best_band(layout, context);
  const Recipe recipe = recipe_of(layout);
  const double worker_bytes = wave_worker_bytes(layout, band.height);
  int threads = wave_threads(layout, band, context);
  while (threads > 1 && !context.fits(threads * 2 * wavefront_cost(layout, context)->least_bytes)) --threads;
  const Lease lease =
      context.reserve(threads * worker_bytes + numbers_kept(layout) * sizeof(T), "the wavefront");
  Buffer<T> numbers(static_cast<size_t>(numbers_kept(layout)));
  if (!layout.fills_atlas() || layout.frame.has_spans(layout.system->board)) std::ranges::fill(numbers, 0);
  run_pipeline<WaveSeam<T>>(layout, band.height, threads, context,
                            [&] { return WaveWorker<T>(layout, recipe, band.height, numbers, context); });
  return Numbers(std::move(numbers));
}

// Walls count as automata, which makes an atlas sweep only the cells in reach. This kernel writes them all.
bool has_plain_residues(const System& system) {
  return system.arithmetic.is_modular() && system.automata.empty() &&
         !(system.has(kWalls) && is_atlas(system.task));
}

Answer sweep_plain_waves(const Layout& layout, Context& context) {
  return answer_of(layout, layout.system->arithmetic.modulus.fits_32_bits()
                               ? sweep_waves<uint32_t>(layout, context)
                               : sweep_waves<uint64_t>(layout, context));
}

}  // namespace

constexpr Method kWavefront{
    .name = "wavefront",
    .scope =
        "count, atlas and series --along for forward moves on two axes, under --mod or --approx, with no "
        "limit on the steps or the cost",
    .idea =
        "Cells on a slanted line do not feed each other, so it sweeps a band of rows at once, one row in "
        "each vector lane, with the bands pipelined over the threads."};

constexpr Sweeper kWaveSweeper{&kWavefront, kAnyDrawing | kRays | kAbsorbingEnds | kWalls | kAutomata,
                               has_plain_residues, wavefront_cost, sweep_plain_waves};

}  // namespace wc::sweep
