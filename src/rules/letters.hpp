// All that a rule needs to know of a cell, boiled down to one byte: its letter.
#pragma once

#include <memory>

#include "model/byte_set_kernel.hpp"
#include "model/geometry.hpp"

namespace wc {

/// A byte for each cell of a box, in the order of `Box::index`.
struct Letters {
  std::shared_ptr<const uint8_t[]> bytes;
  Box box;
};

/// The cells that a move may land on. Unlike a closed cell, one outside the mask stops no ray, takes no
/// break, and may be a start.
struct Mask {
  const Letters* letters = nullptr;
  /// The letter is read this far from the cell that is landed on.
  Cell shift{};
  ByteSet allowed{};

  [[nodiscard]] bool holds(Cell landing) const {
    const Cell cell = landing + shift;
    return letters->box.contains(cell) && allowed.contains(letters->bytes[letters->box.index(cell)]);
  }
  friend auto operator<=>(const Mask&, const Mask&) = default;
};

}  // namespace wc
