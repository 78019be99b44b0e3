#include "io/maze/inking.hpp"

#include <cmath>
#include <map>
#include <numeric>

namespace wc::io {
namespace {

// Distances are between colours, as points whose coordinates run to 255.
constexpr double kLeastContrast = 60;
// A floor, a wall, its blur, a margin and two spots.
constexpr size_t kMostMainColours = 6;
constexpr size_t kMostInkings = 5;
// How far a mixture of wall and floor may stray. JPEG smears hues, so coloured walls get more by their tint.
constexpr double kStray = 30;
constexpr double kStrayForTint = 0.3;
constexpr double kLeastTintOfASpot = 28;

Shade minus(const Shade& a, const Shade& b) { return {a[0] - b[0], a[1] - b[1], a[2] - b[2]}; }
double inner(const Shade& a, const Shade& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }
double length_of(const Shade& a) { return std::sqrt(inner(a, a)); }
double brightness_of(const Shade& colour) { return inner(colour, {0.299, 0.587, 0.114}); }

// How far a colour lies from the line through 0 and `way`.
double distance_from(const Shade& way, const Shade& colour) {
  return std::sqrt(std::max(0.0, inner(colour, colour) - std::pow(inner(colour, way), 2) / inner(way, way)));
}

// What is left of a colour without its grey.
Shade tint_of(const Shade& colour) {
  const double grey = (colour[0] + colour[1] + colour[2]) / 3;
  return minus(colour, {grey, grey, grey});
}

// Whether no blur between the wall and the floor has this tint, however light or dark it is.
bool has_own_tint(const Shade& colour, const Shade& wall, const Shade& floor) {
  const Shade way = tint_of(minus(wall, floor));
  const Shade tint = tint_of(minus(colour, floor));
  // Sharpening and JPEG overshoot a little.
  const double share = std::clamp(inner(tint, way) / std::max(inner(way, way), 1.0), -0.1, 1.1);
  const Shade rest = minus(tint, {share * way[0], share * way[1], share * way[2]});
  return std::min(length_of(rest), length_of(tint_of(colour))) > kLeastTintOfASpot;
}

std::vector<int> main_codes(const ColourPicture& picture) {
  std::vector<int> codes(picture.counts.size());
  std::iota(codes.begin(), codes.end(), 0);
  std::ranges::stable_sort(codes, std::greater(), [&](int code) { return picture.counts[code]; });
  std::vector<int> kept;
  for (const int code : codes) {
    const auto is_near = [&](int other) {
      return length_of(minus(picture.colours[code], picture.colours[other])) < kLeastContrast;
    };
    if (picture.counts[code] > 0 && kept.size() < kMostMainColours && std::ranges::none_of(kept, is_near))
      kept.push_back(code);
  }
  return kept;
}

Inking inking_of(const ColourPicture& picture, const Shade& wall, const Shade& floor) {
  const Shade way = minus(wall, floor);
  const double stray = kStray + kStrayForTint * length_of(tint_of(way));
  Inking inking{wall, floor};
  for (size_t code = 0; code < picture.counts.size(); ++code) {
    if (picture.counts[code] == 0) continue;
    const Shade colour = minus(picture.colours[code], floor);
    const double share = inner(colour, way) / inner(way, way);
    inking.is_spot[code] = has_own_tint(picture.colours[code], wall, floor);
    inking.is_colour[code] = inking.is_spot[code] || distance_from(way, colour) > stray;
    inking.ink[code] = inking.is_colour[code]
                           ? 0
                           : static_cast<uint8_t>(std::lround(kFullInk * std::clamp(share, 0.0, 1.0)));
  }
  return inking;
}

}  // namespace

int Inking::ink_beside(const Shade& spot, const Shade& pixel) const {
  if (length_of(minus(pixel, spot)) < kStray) return -1;
  // Along this way, the spot's colour and the floor's are level.
  const Shade to_spot = minus(spot, floor);
  const Shade to_wall = minus(wall, floor);
  const double share = inner(to_wall, to_spot) / std::max(inner(to_spot, to_spot), 1.0);
  const Shade way = minus(to_wall, {share * to_spot[0], share * to_spot[1], share * to_spot[2]});
  if (length_of(way) < kStray) return -1;
  return static_cast<int>(kFullInk * std::clamp(inner(minus(pixel, floor), way) / inner(way, way), 0.0, 1.0));
}

std::vector<Inking> inkings_of(const ColourPicture& picture, bool walls_are_dark) {
  const std::vector<int> codes = main_codes(picture);
  std::multimap<double, std::pair<int, int>, std::greater<>> pairs;
  for (const int wall : codes) {
    for (const int floor : codes) {
      const Shade way = minus(picture.colours[wall], picture.colours[floor]);
      if (wall == floor || (brightness_of(way) < 0) != walls_are_dark) continue;
      const double weight =
          static_cast<double>(picture.runs[wall]) * static_cast<double>(picture.counts[floor]);
      pairs.emplace(weight * inner(way, way), std::pair(wall, floor));
    }
  }
  std::vector<Inking> inkings;
  for (const auto& [weight, pair] : pairs) {
    if (inkings.size() < kMostInkings)
      inkings.push_back(inking_of(picture, picture.colours[pair.first], picture.colours[pair.second]));
  }
  return inkings;
}

BitGrid pixels_among(const ColourPicture& picture, const std::array<bool, 256>& chosen, Context& context) {
  BitGrid bits(picture.rows, picture.cols);
  Pulse pulse(context);
  for (int64_t r = 0; r < picture.rows; ++r, pulse(picture.cols)) {
    const uint8_t* const codes = picture.row(r);
    for (int64_t first = 0; first < picture.cols; first += 64) {
      uint64_t word = 0;
      for (int64_t c = std::min(first + 64, picture.cols); c-- > first;)
        word = 2 * word + uint64_t{chosen[codes[c]]};
      bits.row(r)[first / 64] = word;
    }
  }
  return bits;
}

}  // namespace wc::io
