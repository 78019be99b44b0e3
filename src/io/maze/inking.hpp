// Which colour of a picture is wall and which is floor, and what that makes of every other colour.
#pragma once

#include <vector>

#include "io/binary/colours.hpp"

namespace wc::io {

/// A pixel that is all wall.
inline constexpr int kFullInk = 255;

struct Inking {
  Shade wall{};
  Shade floor{};
  /// For each code: how much of the wall's colour is mixed into the floor's, up to kFullInk.
  std::array<uint8_t, 256> ink{};
  /// For each code: whether it is no such mixture, but a third colour. Then it has no ink.
  std::array<bool, 256> is_colour{};
  /// Those of the third colours that may mark an end: not grey, and not the hue of the wall or the floor.
  std::array<bool, 256> is_spot{};

  /// The ink of a pixel that mixes the wall, the floor and a spot's colour; -1 if it is all spot.
  [[nodiscard]] int ink_beside(const Shade& spot, const Shade& pixel) const;
};

/// One for each likely pair of a wall's and a floor's colour, the likeliest first.
std::vector<Inking> inkings_of(const ColourPicture& picture, bool walls_are_dark);

/// 1 for each pixel whose code is chosen. The caller charges the memory.
BitGrid pixels_among(const ColourPicture& picture, const std::array<bool, 256>& chosen, Context& context);

}  // namespace wc::io
