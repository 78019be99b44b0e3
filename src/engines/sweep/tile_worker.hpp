// One thread's share of the tile sweep: it takes a band through its columns of tiles.
#pragma once

#include <array>

#include "engines/sweep/pipeline.hpp"
#include "engines/sweep/tile_edge.hpp"

namespace wc::sweep {

/// The counts in the last row of a band's tiles.
struct TileSeam {
  Span tiles;
  std::vector<TileEdge> edges;
  Lease lease;

  [[nodiscard]] Integer at(int64_t col) const {
    return tiles.contains(col / kTileSide) ? edges[col / kTileSide - tiles.lo].get(col % kTileSide) : 0;
  }
};

class TileWorker {
 public:
  TileWorker(TileForm form, std::vector<Integer>& numbers, Context& context)
      : form_(form), numbers_(numbers), context_(context), kernel_(tile_kernel(context.simd(), form)) {}

  void sweep(const Band& band, Seam<TileSeam>* above, Seam<TileSeam>& below) {
    // A diagonal move reads the column before the band's first.
    const int64_t first_col = band.cols.lo - (form_.diagonal ? 1 : 0);
    const Span tiles = band.cols.empty() ? Span{} : Span{first_col / kTileSide, band.cols.hi / kTileSide};
    below.data.tiles = tiles;
    below.data.lease =
        context_.reserve(static_cast<double>(tiles.size()) * sizeof(TileEdge), "a row of counts");
    below.data.edges = edges_of_zeros(tiles.size());
    below.publish(below.kAllocated);
    std::vector<TileEdge> lefts = edges_of_zeros((band.rows + kTileSide - 1) / kTileSide);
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

  [[nodiscard]] std::vector<TileEdge> edges_of_zeros(int64_t count) const {
    std::vector<TileEdge> edges;
    edges.reserve(count);
    while (std::ssize(edges) < count) edges.emplace_back(form_);
    return edges;
  }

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
    Integer above_left = form_.diagonal ? left.get(kTileSide) : 0;
    if (form_.diagonal) left.set(kTileSide, row.back(), context_);
    for (int64_t r = 0; r < kTileSide; ++r) {
      const Integer from_left = left.get(r);
      for (int64_t c = 0; c < kTileSide; ++c) {
        const Spot here{corner.row + r, corner.col + c};
        if (form_.diagonal) {
          above_left += row[c];
          std::swap(above_left, row[c]);
        }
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
      above_left = from_left;
    }
    for (int64_t c = 0; c < kTileSide; ++c) top.set(c, row[c], context_);
  }

  TileForm form_;
  std::vector<Integer>& numbers_;
  Context& context_;
  Pulse pulse_{context_};
  TileKernel kernel_;
  std::vector<Event> events_;
  size_t next_event_ = 0;
  std::vector<std::pair<int64_t, Integer>> found_;
};

}  // namespace wc::sweep
