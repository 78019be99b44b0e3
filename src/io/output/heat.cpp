#include "io/output/heat.hpp"

#include <array>
#include <cmath>
#include <numbers>

#include "arith/rings.hpp"

namespace wc::io {
namespace {

// Viridis, by Stefan van der Walt and Nathaniel Smith (CC0), at 0.2, 0.3, ... 1. Its lightness rises
// steadily, so it reads under every colour blindness. Its darkest fifth would pass for a wall.
// clang-format off
constexpr std::array<Colour, 9> kRamp{{
    {65, 68, 135}, {53, 95, 141}, {42, 120, 142}, {33, 145, 140}, {34, 168, 132},
    {68, 191, 112}, {122, 209, 81}, {189, 223, 38}, {253, 231, 37}}};
// clang-format on

Colour ramp_at(double share) {
  const double place = share * (kRamp.size() - 1);
  const size_t below = std::min(static_cast<size_t>(place), kRamp.size() - 2);
  const double part = place - static_cast<double>(below);
  const auto mix = [&](uint8_t Colour::*channel) {
    return static_cast<uint8_t>(kRamp[below].*channel * (1 - part) + kRamp[below + 1].*channel * part);
  };
  return {mix(&Colour::red), mix(&Colour::green), mix(&Colour::blue)};
}

Heat heat_of_value(uint64_t residue) { return static_cast<Heat>(residue); }

Heat heat_of_value(Approx count) {
  return count.mantissa == 0
             ? kUnreached
             : log2_of({std::abs(count.mantissa), count.exponent}) * std::numbers::ln2 / std::numbers::ln10;
}

Heat heat_of_value(const Integer& count) { return heat_of_value(ApproxRing::from(count)); }

Heat heat_of_value(const Count& count) {
  return count.is_none() ? kUnreached : count.is_infinite() ? kInfinite : heat_of_value(count.approx());
}

}  // namespace

Colour ink_on(Colour ground) {
  const bool light = 2 * ground.red + 7 * ground.green + ground.blue > 1200;
  return light ? Colour{0, 0, 0} : Colour{255, 255, 255};
}

Heat heat_of(const Numbers& numbers, size_t i) {
  if (numbers.is_infinite(i)) return kInfinite;
  return std::visit([&](const auto& values) { return heat_of_value(values[i]); }, numbers.values);
}

Heat linear_heat_of(const Numbers& numbers, size_t i) {
  constexpr double kLargest = 1e299;
  const Count count = numbers.at(i);
  if (count.is_none() || count.is_infinite()) return heat_of_value(count);
  const Approx value = count.approx();
  const double real =
      std::ldexp(value.mantissa, static_cast<int>(std::clamp<int64_t>(value.exponent, -4096, 4096)));
  if (std::abs(real) > kLargest)
    over_limit("a value passes {}, the most that a picture's colours stand for", kLargest);
  return real;
}

Heat heat_without_routes(const Board& board, Cell cell) {
  return board.is_open(cell) ? kUnreached : board.on_board(cell) ? kWall : kOffBoard;
}

void HeatScale::cover(Heat heat) {
  if (!is_counted(heat)) return;
  least = std::min(least, heat);
  most = std::max(most, heat);
}

Colour HeatScale::colour(Heat heat) const {
  if (is_counted(heat))
    return ramp_at(most > least ? std::clamp((heat - least) / (most - least), 0.0, 1.0) : 0.5);
  if (heat == kInfinite) return {255, 158, 122};
  if (heat == kWall) return {24, 26, 32};
  return heat == kUnreached ? Colour{228, 230, 234} : Colour{255, 255, 255};
}

}  // namespace wc::io
