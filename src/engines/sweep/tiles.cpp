// Exact right/down and Delannoy counts. Vectors run along the limbs of the numbers, and a tile of 8 x 8 cells
// stays in registers, so memory is touched and carries are moved only at its edges.
#include <cmath>
#include <numeric>

#include "engines/sweep/driver.hpp"
#include "engines/sweep/sweep.hpp"
#include "engines/sweep/tile_worker.hpp"
#include "engines/sweep/wavefront_kernel.hpp"

namespace wc::sweep {
namespace {

// A band's left edges are reused for every column of tiles, so they should stay in the second-level cache.
// This is by the bound on the numbers, and they are mostly under half as long.
constexpr double kBytesOfLeftEdges = 1 << 20;
// Below this, joining the halves costs more than it saves.
constexpr int64_t kRowsWorthHalving = 1500;

TileForm form_of(const Layout& layout) { return {.diagonal = layout.is_delannoy()}; }
double most_limbs(const Layout& layout) { return most_bits(layout) / form_of(layout).limb_bits() + 1; }

int64_t tile_band_height(const Layout& layout, double limbs, const Context& context) {
  const double tiles = kBytesOfLeftEdges / (kTileSide * sizeof(uint64_t) * limbs);
  // A band much taller than its rows are wide is mostly empty where they drift, and idles the threads.
  const double most = std::clamp(std::min(layout.width, layout.rows) / 64, 16.0, 64.0);
  return kTileSide * (context.eager() ? 2 : static_cast<int64_t>(std::clamp(tiles, 2.0, most)));
}

// The numbers grow with the distance from their end, so two sweeps that meet in the middle add shorter ones.
bool meets_halfway(const Layout& layout, const Context& context) {
  const System& system = *layout.system;
  const int64_t least_rows = context.eager() ? 2 * kTileSide : kRowsWorthHalving;
  return system.task == Task::count && !system.board.stream && system.start.is_single() &&
         system.end.is_single() && layout.frame.rows() >= least_rows;
}

int tile_threads(const Layout& layout, int64_t height, double seconds, const Context& context) {
  const double abreast =
      std::min(layout.rows / static_cast<double>(height), layout.width / (4 * kTileSide)) + 1;
  return static_cast<int>(std::min<double>(abreast, context.threads_for(seconds)));
}

std::optional<Estimate> tiles_cost(const Layout& layout, const Context& context) {
  if (!(layout.is_right_down() || layout.is_delannoy()) || !layout.frame.is_full() || layout.fills_atlas() ||
      starts_everywhere(layout) || ends_everywhere(layout))
    return {};
  const double limbs = most_limbs(layout);
  const int64_t height = tile_band_height(layout, limbs, context);
  const double width =
      std::min<double>(layout.width + layout.drift * height, layout.frame.cols()) + kTileSide;
  const double halves = meets_halfway(layout, context) ? 2 : 1;
  // A tile's additions stay in registers, and its edges are loaded, carried and stored.
  const double vectors =
      limbs / (1 + halves) / static_cast<double>(lanes_of(context.simd(), sizeof(uint64_t)));
  const Work tile = 60 * kScalarAddition + vectors * (layout.is_delannoy() ? 80 : 52) * kVectorAddition;
  const double number = 1.7 * sizeof(uint64_t) * (limbs + 32);
  const double fixed = Feed::bytes(layout, height) + 2 * width / kTileSide * sizeof(TileEdge);
  const double terms = numbers_kept(layout);
  const Work work =
      400 * kAllocation + (layout.rows + kTileSide) * width / 64 * tile + terms * (100 + limbs) * kAllocation;
  const int threads = tile_threads(layout, height, work.seconds(), context);
  return Estimate{.work = work,
                  .bytes = threads * (2 * fixed + height * number) +
                           halves * (static_cast<double>(layout.frame.cols()) + kTileSide + terms) * number,
                  .least_bytes = fixed + sure_share_of_bits(layout) * width * limbs * sizeof(uint64_t),
                  .threads = threads};
}

TileSeam pass_of_tiles(const Layout& layout, int threads, std::vector<Integer>& numbers, Context& context) {
  const int64_t height = tile_band_height(layout, most_limbs(layout), context);
  const Lease lease = context.reserve(threads * Feed::bytes(layout, height), "the bands of the board");
  return run_pipeline<TileSeam>(layout, height, threads, context,
                                [&] { return TileWorker(form_of(layout), numbers, context); });
}

// Each route takes exactly one move from the upper half to the lower.
Integer count_by_halves(const Layout& layout, int threads, Context& context) {
  const Frame& frame = layout.frame;
  const int64_t last_col = frame.cols() - 1;
  const auto last_row_of = [&](Span rows, bool backward) {
    const Box box = Box::between(frame.to_board({rows.lo, 0}), frame.to_board({rows.hi, last_col}));
    std::vector<Integer> unused(1);
    const Frame half = *Frame::flat(box, layout.system->moves, !frame.keeps_rows());
    Layout pass = lay_out(layout.system, backward ? half.reversed() : half, backward);
    pass.share = Share().piece(backward ? 1 : 0, 2);
    return pass_of_tiles(pass, threads, unused, context);
  };
  // Both halves are whole tiles, so the lower may start a few rows past the end.
  const int64_t tiles = (frame.rows() + kTileSide - 1) / kTileSide;
  const TileSeam upper = last_row_of({0, tiles / 2 * kTileSide - 1}, false);
  const TileSeam lower = last_row_of({tiles / 2 * kTileSide, tiles * kTileSide - 1}, true);
  std::vector<Integer> sums(threads);
  parallel_for(context, threads, upper.tiles.size(), [&](int64_t i, int worker) {
    const int64_t first = (upper.tiles.lo + i) * kTileSide;
    for (int64_t col = first; col < first + kTileSide && col <= last_col; ++col) {
      Integer onward = lower.at(last_col - col);
      if (layout.is_delannoy() && col < last_col) onward += lower.at(last_col - col - 1);
      sums[worker] += upper.at(col) * onward;
    }
  });
  return std::accumulate(sums.begin(), sums.end(), Integer());
}

Answer sweep_tiles(const Layout& layout, Context& context) {
  const int threads = tiles_cost(layout, context)->threads;
  const Lease lease = context.reserve(numbers_kept(layout) * sizeof(Integer), "the answer");
  std::vector<Integer> numbers(static_cast<size_t>(numbers_kept(layout)));
  if (meets_halfway(layout, context)) {
    numbers[0] = count_by_halves(layout, threads, context);
  } else {
    pass_of_tiles(layout, threads, numbers, context);
  }
  return answer_of(layout, Numbers(std::move(numbers)));
}

}  // namespace

constexpr Method kTiles{
    .name = "tiles",
    .scope =
        "exact count and series --along for right/down or Delannoy moves (or their mirror images), with no "
        "rules",
    .idea =
        "It keeps up to 50 bits of a count in each 64-bit vector lane, so that a tile of 8 x 8 cells runs in "
        "registers with no carries, and it carries once at the tile's edge."};

constexpr Sweeper kTileSweeper{&kTiles, kAnyDrawing,
                               [](const System& system) { return system.arithmetic.is_exact(); }, tiles_cost,
                               sweep_tiles};

}  // namespace wc::sweep
