// The masks of a system's transitions, laid out like the open cells of a flat board.
#pragma once

#include "system/flat_board.hpp"

namespace wc {

/// A sheet for the open cells, and then one for each mask, with -1 where a route may stand and the mask
/// holds.
class FlatMasks {
 public:
  /// The board must outlive it.
  FlatMasks(const FlatBoard& board, std::span<const Mask> masks, Context& context);

  /// From one sheet to the next.
  [[nodiscard]] int64_t pitch() const { return board_.length() * board_.period(); }
  /// The open cells, for kNoMask.
  [[nodiscard]] const int8_t* sheet(int mask = kNoMask) const {
    return sheets_.empty() ? board_.open() : sheets_.data() + (mask + 1) * pitch();
  }

  /// At most, in either direction.
  static double bytes(const System& system, double places);

 private:
  void fill(const Mask& mask, int8_t* sheet, Context& context) const;
  void clear_blocked(const WallMask& walls, Cell shift, int8_t* sheet, Context& context) const;

  const FlatBoard& board_;
  Lease lease_;
  /// Empty if there are no masks.
  Buffer<int8_t> sheets_;
};

/// Whether there are few enough masks to lay each out. Lanes read a mask in place of an octile move's guards,
/// so they cannot have both.
bool has_few_masks(const System& system);

/// Counting backward makes the cell that a move leaves. This shifts each mask, so that it is read on the cell
/// that is made.
Layers masked_where_made(Layers layers, const Moves& moves);

}  // namespace wc
