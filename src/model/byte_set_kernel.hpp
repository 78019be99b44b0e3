// Tests a run of bytes against a set, and gives a bit for each.
#pragma once

#include <array>
#include <cstdint>

#include "base/machine.hpp"

namespace wc {

/// Laid out for two byte shuffles: byte 16h + l is a member if bit h % 8 of entry 16 * (h / 8) + l is 1.
struct ByteSet {
  std::array<std::uint8_t, 32> entries{};

  static constexpr unsigned entry_of(unsigned byte) { return byte / 128 * 16 + byte % 16; }
  void add(unsigned byte) { entries[entry_of(byte)] |= 1 << (byte / 16 % 8); }
  [[nodiscard]] bool contains(unsigned byte) const {
    return (entries[entry_of(byte)] >> (byte / 16 % 8) & 1) != 0;
  }
  friend auto operator<=>(const ByteSet&, const ByteSet&) = default;
};

/// Writes (count + 63) / 64 words, whose spare bits are 0.
void find_members(Simd simd, const ByteSet& set, const std::uint8_t* bytes, std::int64_t count,
                  std::uint64_t* words);

}  // namespace wc
