// Packs a row of bytes into a row of a BitGrid. Both kernels write the whole row, its padding too.
#pragma once

#include <array>
#include <cstdint>

#include "base/machine.hpp"

namespace wc::io {

/// Two sets of ASCII bytes. Byte 16h + l is in a set if bit h of entry l is 1.
struct ByteClasses {
  alignas(16) std::array<std::uint8_t, 16> open{};
  alignas(16) std::array<std::uint8_t, 16> closed{};

  void add(unsigned byte, bool is_open) { (is_open ? open : closed)[byte & 15] |= 1 << (byte >> 4); }
};

/// Reads one byte a cell, with one `separator` between cells unless that is 0. False if some byte is in
/// neither set, and then the row holds nothing of use.
bool pack_symbols(Simd simd, const char* bytes, std::int64_t cols, char separator, const ByteClasses& classes,
                  std::uint64_t* row);

/// Reads eight cells a byte, the first in the highest bit. The last byte's spare bits may be anything.
void pack_bits(Simd simd, const char* bytes, std::int64_t cols, bool one_is_open, std::uint64_t* row);

}  // namespace wc::io
