// Exact right/down counts. Vectors run along the limbs of the numbers, and a tile of 8 x 8 cells stays in
// registers, so memory is touched and carries are moved only at its edges.
#include <array>
#include <cmath>

#include "engines/sweep/driver.hpp"
#include "engines/sweep/growth.hpp"
#include "engines/sweep/pipeline.hpp"
#include "engines/sweep/sweep.hpp"
#include "engines/sweep/tile_edge.hpp"
#include "engines/sweep/wavefront_kernel.hpp"

namespace wc::sweep {
namespace {

// A band's left edges are reused for every column of tiles, so they should stay in the second-level cache.
constexpr double kBytesOfLeftEdges = 256 << 10;

struct TileSeam {
  Span tiles;
  std::vector<TileEdge> edges;
  Lease lease;
};

class TileWorker {
 public:
  TileWorker(std::vector<Integer>& numbers, Context& context)
      : numbers_(numbers), context_(context), kernel_(tile_kernel(context.simd())) {}

  void sweep(const Band& band, Seam<TileSeam>* above, Seam<TileSeam>& below) {
    const Span tiles = band.cols.empty() ? Span{} : Span{band.cols.lo / kTileSide, band.cols.hi / kTileSide};
    below.data.tiles = tiles;
    below.data.lease =
        context_.reserve(static_cast<double>(tiles.size()) * sizeof(TileEdge), "a row of counts");
    below.data.edges.resize(tiles.size());
    below.publish(below.kAllocated);
    std::vector<TileEdge> lefts((band.rows + kTileSide - 1) / kTileSide);
    list_events(band);
    for (int64_t tile = tiles.lo; tile <= tiles.hi; ++tile) {
      TileEdge& top = below.data.edges[tile - tiles.lo];
      if (above != nullptr && above->data.tiles.contains(tile)) {
        above->await(tile, context_);
        top = std::move(above->data.edges[tile - above->data.tiles.lo]);
      }
      for (size_t i = 0; i < lefts.size(); ++i) {
        run_tile(band, {static_cast<int64_t>(i) * kTileSide, tile * kTileSide}, top, lefts[i]);
      }
      below.publish(tile);
    }
  }

  void commit(const Band& band) {
    if (band.restarts) std::ranges::fill(numbers_, 0);
    for (const auto& [slot, count] : found_) numbers_[slot] += count;
    found_.clear();
  }

 private:
  struct Event {
    /// The tile's first column and row, which is the order of the sweep.
    std::pair<int64_t, int64_t> tile;
    Spot spot;
    bool is_goal = false;
    auto operator<=>(const Event&) const = default;
  };

  void list_events(const Band& band) {
    events_.clear();
    next_event_ = 0;
    for (const bool is_goal : {false, true}) {
      for (const Spot& spot : is_goal ? band.goals : band.origins) {
        if (!band.is_open(spot)) continue;
        events_.push_back(
            {{spot.col / kTileSide * kTileSide, spot.row / kTileSide * kTileSide}, spot, is_goal});
      }
    }
    std::sort(events_.begin(), events_.end());
  }

  void run_tile(const Band& band, Cell corner, TileEdge& top, TileEdge& left) {
    const int64_t limbs = std::max(top.used(), left.used()) + 1;
    pulse_(limbs);
    if (next_event_ < events_.size() && events_[next_event_].tile == std::pair(corner.col, corner.row)) {
      return run_tile_with_events(band, corner, top, left);
    }
    if (limbs == 1) return;
    uint64_t open = 0;
    for (int64_t r = 0; r < kTileSide; ++r)
      open |= uint64_t{band.bits_at(corner.row + r, corner.col) & 0xff} << 8 * r;
    kernel_(top.widened_to(limbs, context_), left.widened_to(limbs, context_), limbs, open);
    top.measure(limbs);
    left.measure(limbs);
  }

  // The few tiles with an origin or a goal go cell by cell.
  void run_tile_with_events(const Band& band, Cell corner, TileEdge& top, TileEdge& left) {
    std::array<Integer, kTileSide> row;
    for (int64_t c = 0; c < kTileSide; ++c) row[c] = top.get(c);
    for (int64_t r = 0; r < kTileSide; ++r) {
      const Integer from_left = left.get(r);
      for (int64_t c = 0; c < kTileSide; ++c) {
        const Spot here{corner.row + r, corner.col + c};
        row[c] += c == 0 ? from_left : row[c - 1];
        if (!band.is_open(here)) row[c] = 0;
        for (; next_event_ < events_.size(); ++next_event_) {
          const Event& event = events_[next_event_];
          if (event.spot.row != here.row || event.spot.col != here.col) break;
          if (event.is_goal) found_.emplace_back(event.spot.slot, row[c]);
          if (!event.is_goal) ++row[c];
        }
      }
      left.set(r, row.back(), context_);
    }
    for (int64_t c = 0; c < kTileSide; ++c) top.set(c, row[c], context_);
  }

  std::vector<Integer>& numbers_;
  Context& context_;
  Pulse pulse_{context_};
  TileKernel kernel_;
  std::vector<Event> events_;
  size_t next_event_ = 0;
  std::vector<std::pair<int64_t, Integer>> found_;
};

int64_t tile_band_height(double limbs, const Context& context) {
  const double tiles = kBytesOfLeftEdges / (kTileSide * sizeof(uint64_t) * limbs);
  return kTileSide * (context.eager() ? 2 : static_cast<int64_t>(std::clamp(tiles, 2.0, 16.0)));
}

std::optional<Estimate> tiles_cost(const Layout& layout, const Context& context) {
  if (!layout.is_right_down() || layout.stops() || layout.fills_atlas() || starts_everywhere(layout) ||
      ends_everywhere(layout))
    return {};
  const double limbs = most_bits(layout) / kLimbBits + 1;
  const int64_t height = tile_band_height(limbs, context);
  const double width =
      std::min<double>(layout.width + layout.drift * height, layout.frame.cols()) + kTileSide;
  const double tile =
      60e-9 + limbs / 2 * 17e-9 / static_cast<double>(lanes_of(context.simd(), sizeof(uint64_t)));
  const int threads = context.threads_for(layout.rows * width * tile / 64);
  const double number = 1.5 * sizeof(uint64_t) * (limbs + 32);
  const double fixed = Feed::bytes(layout, height) + 2 * width / kTileSide * sizeof(TileEdge);
  const double terms = numbers_kept(layout);
  return Estimate{
      .seconds = 12e-6 + (layout.rows + kTileSide) * width * tile / 64 + terms * (3e-6 + limbs * 30e-9),
      .bytes = threads * (2 * fixed + height * number) +
               (static_cast<double>(layout.frame.cols()) + kTileSide + terms) * number,
      .least_bytes = fixed + sure_share_of_bits(layout) * width * limbs * sizeof(uint64_t)};
}

Numbers sweep_tiles(const Layout& layout, Context& context) {
  const int64_t height = tile_band_height(most_bits(layout) / kLimbBits + 1, context);
  const double abreast =
      std::min(layout.rows / static_cast<double>(height), layout.width / (4 * kTileSide)) + 1;
  const int threads =
      static_cast<int>(std::min<double>(abreast, context.threads_for(tiles_cost(layout, context)->seconds)));
  const Lease lease = context.reserve(threads * Feed::bytes(layout, height), "the bands of the board");
  std::vector<Integer> numbers(static_cast<size_t>(numbers_kept(layout)));
  run_pipeline<TileSeam>(layout, height, threads, context, [&] { return TileWorker(numbers, context); });
  return {std::move(numbers)};
}

constexpr Sweeper kTileSweeper{tiles_cost, sweep_tiles};

}  // namespace

const Engine kTiles{
    .name = "tiles",
    .scope = "exact count and series --along for right/down moves (or their mirror images), with no rules",
    .idea =
        "It keeps 50 bits of a count in each 64-bit vector lane, so that a tile of 8 x 8 cells runs in "
        "registers "
        "with no carries, and it carries once at the tile's edge.",
    .assess =
        [](const Question& question, const Context& context) {
          const bool may_apply = question.arithmetic.is_exact() && question.moves.size() == 2;
          return may_apply ? assess_with(kTileSweeper, question, context) : std::nullopt;
        },
    .run = [](const Question& question,
              Context& context) { return run_with(kTileSweeper, question, context); },
    .streams = true};

}  // namespace wc::sweep
