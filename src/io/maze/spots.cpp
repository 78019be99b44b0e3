// A flood fill gathers each patch of one hue. Its size tells a spot from a speck and from a streak.
#include "io/maze/spots.hpp"

#include <cmath>
#include <map>
#include <numbers>

namespace wc::io {
namespace {

constexpr size_t kMostSpots = 16;
// In degrees round the colour wheel.
constexpr double kWidthOfAHue = 45;
// The least width of a spot, as a share of a room's; and the greatest, in pitches.
constexpr double kLeastSpot = 0.1;
constexpr double kWidestSpot = 1.9;

double hue_of(const Shade& colour) {
  const auto [red, green, blue] = colour;
  return std::atan2(std::numbers::sqrt3 * (green - blue), 2 * red - green - blue) * 180 / std::numbers::pi;
}

bool are_one_hue(double a, double b) { return std::abs(std::remainder(a - b, 360)) < kWidthOfAHue; }

struct Blob {
  Box box;
  int64_t pixels = 0;
  /// The sum over its pixels.
  std::array<double, 2> position{};
  double greenness = 0;
};

class SpotFinder {
 public:
  SpotFinder(const ColourPicture& picture, const Inking& inking, const Lattice& lattice, Context& context)
      : picture_(picture),
        lattice_(lattice),
        context_(context),
        lease_(context.reserve(BitGrid::bytes_for(picture.rows, picture.cols), "the maze")),
        left_(pixels_among(picture, inking.is_spot, context)) {
    for (size_t code = 0; code < hues_.size(); ++code) hues_[code] = hue_of(picture.colours[code]);
    for (const int axis : {0, 1}) {
      const WallLines& lines = lattice.axes[axis];
      coordinate(region_.lo, axis) = std::llround(lines.middles.front() - lines.pitch());
      coordinate(region_.hi, axis) = std::llround(lines.middles.back() + lines.pitch());
    }
    region_ = overlap(region_, Box::of_size(picture.rows, picture.cols));
  }

  ColourSpots find() {
    ColourSpots found;
    // The largest patch in a room gives its colour.
    std::map<Cell, Blob> by_room;
    for (int64_t r = region_.lo.row; r <= region_.hi.row && by_room.size() <= kMostSpots;
         ++r, pulse_(region_.cols())) {
      for (int64_t c = region_.lo.col; c <= region_.hi.col; ++c) {
        if (!left_.is_open(r, c)) continue;
        const Blob blob = flood({r, c});
        const auto pixels = static_cast<double>(blob.pixels);
        if (is_streak(blob)) {
          // A margin in a colour of its own reaches the region's edge.
          found.has_streak =
              found.has_streak || (blob.box.lo != region_.lo && blob.box.hi != region_.hi && !is_speck(blob));
        } else if (!is_speck(blob)) {
          Blob& largest = by_room[{lattice_.axes[0].nearest_room(blob.position[0] / pixels),
                                   lattice_.axes[1].nearest_room(blob.position[1] / pixels)}];
          if (blob.pixels > largest.pixels) largest = blob;
        }
      }
    }
    // Beside two large spots, a much smaller patch is a fringe of one of them.
    std::vector<int64_t> sizes{0, 0};
    for (const auto& [room, blob] : by_room) sizes.push_back(blob.pixels);
    std::ranges::sort(sizes, std::greater());
    for (const auto& [room, blob] : by_room) {
      if (4 * blob.pixels >= sizes[1]) found.spots.push_back({room, blob.greenness});
    }
    return found;
  }

 private:
  [[nodiscard]] bool is_streak(const Blob& blob) const {
    return static_cast<double>(blob.box.rows()) > kWidestSpot * lattice_.axes[0].pitch() + 1 ||
           static_cast<double>(blob.box.cols()) > kWidestSpot * lattice_.axes[1].pitch() + 1;
  }

  [[nodiscard]] bool is_speck(const Blob& blob) const {
    const auto& [rows, cols] = lattice_.axes;
    const double room = std::min(rows.pitch() - rows.thickness, cols.pitch() - cols.thickness);
    // Where a room has the pixels for it, a spot is more than a fringe of blur.
    const double least = std::max(std::min(kLeastSpot * room, 6.0), room >= 5 ? 2.0 : 1.0);
    return static_cast<double>(std::min(blob.box.rows(), blob.box.cols())) < least ||
           static_cast<double>(blob.pixels) < 0.7 * least * least;
  }

  Blob flood(Cell seed) {
    const double hue = hues_[picture_.row(seed.row)[seed.col]];
    Blob blob{{seed, seed}};
    const auto visit = [&](Cell pixel) {
      if (!region_.contains(pixel) || !left_.is_open(pixel.row, pixel.col) ||
          !are_one_hue(hues_[picture_.row(pixel.row)[pixel.col]], hue))
        return;
      left_.set_open(pixel.row, pixel.col, false);
      next_.push_back(pixel);
    };
    // Breadth first, so that only the patch's front is held.
    for (visit(seed); !next_.empty(); front_.clear()) {
      front_.swap(next_);
      const double bytes = 16.0 * sizeof(Cell) * static_cast<double>(front_.size());
      if (bytes > fronts_lease_.bytes()) context_.resize(fronts_lease_, bytes, "the maze");
      for (const Cell pixel : front_) {
        add(pixel, blob);
        for_each_cell({pixel - Cell{1, 1}, pixel + Cell{1, 1}}, visit);
      }
      pulse_(std::ssize(front_));
    }
    return blob;
  }

  void add(Cell pixel, Blob& blob) const {
    ++blob.pixels;
    for (const int axis : {0, 1}) {
      const int64_t at = coordinate(pixel, axis);
      blob.position[axis] += static_cast<double>(at) + 0.5;
      coordinate(blob.box.lo, axis) = std::min(coordinate(blob.box.lo, axis), at);
      coordinate(blob.box.hi, axis) = std::max(coordinate(blob.box.hi, axis), at);
    }
    const auto [red, green, blue] = picture_.colours[picture_.row(pixel.row)[pixel.col]];
    blob.greenness = std::max(blob.greenness, green - std::max(red, blue));
  }

  const ColourPicture& picture_;
  const Lattice& lattice_;
  Context& context_;
  Pulse pulse_{context_};
  Lease lease_;
  /// The coloured pixels that no flood has reached.
  BitGrid left_;
  Box region_{{}, {}};
  std::array<double, 256> hues_{};
  std::vector<Cell> front_;
  std::vector<Cell> next_;
  Lease fronts_lease_;
};

}  // namespace

ColourSpots find_spots(const ColourPicture& picture, const Inking& inking, const Lattice& lattice,
                       Context& context) {
  if (std::ranges::count(inking.is_spot, true) == 0) return {};
  return SpotFinder(picture, inking, lattice, context).find();
}

}  // namespace wc::io
