// All that a rule needs to know of a cell, boiled down to one byte: its letter.
#pragma once

#include <memory>

#include "model/byte_set_kernel.hpp"
#include "rules/wall_mask.hpp"

namespace wc {

/// A byte for each cell of a box, in the order of `Box::index`.
struct Letters {
  std::shared_ptr<const uint8_t[]> bytes;
  Box box;
};

/// The cells that a move may land on. Unlike a closed cell, one outside the mask stops no ray, takes no
/// break, and may be a start.
struct Mask {
  /// Null if only walls matter.
  const Letters* letters = nullptr;
  /// The letter is read this far from the cell that is landed on.
  Cell shift{};
  ByteSet allowed{};
  /// If set, this must hold too, that far from the cell.
  const WallMask* walls = nullptr;
  Cell walls_shift{};

  [[nodiscard]] bool holds(Cell landing) const {
    if (walls != nullptr && !walls->holds(landing + walls_shift)) return false;
    if (letters == nullptr) return true;
    const Cell cell = landing + shift;
    return letters->box.contains(cell) && allowed.contains(letters->bytes[letters->box.index(cell)]);
  }
  friend auto operator<=>(const Mask&, const Mask&) = default;
};

}  // namespace wc
