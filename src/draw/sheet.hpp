// An atlas laid flat, as tiles. A tile is a cell, or on a large board a block of cells that shows its
// greatest. The layers of a board with three axes lie side by side, a tile apart.
#pragma once

#include "draw/canvas.hpp"

namespace wc::draw {

class Sheet {
 public:
  /// `residues` are shown in place of the counts, if there are any.
  Sheet(const Question& question, const Numbers& counts, const Numbers* residues, Context& context);

  [[nodiscard]] int64_t rows() const { return rows_; }
  [[nodiscard]] int64_t cols() const { return cols_; }
  /// The rows and columns of cells in a tile.
  [[nodiscard]] Cell block() const { return block_; }
  [[nodiscard]] io::Heat at(int64_t row, int64_t col) const { return tiles_[row * cols_ + col]; }
  [[nodiscard]] io::Heat at(Cell cell) const { return tiles_[tile_of(cell)]; }
  /// In tiles, from the sheet's corner.
  [[nodiscard]] Point centre(Cell cell) const;
  /// In tiles. Hex moves need each row half a cell further right, so that a cell touches its six neighbours.
  [[nodiscard]] double indent(int64_t row) const {
    return slant_ * static_cast<double>(std::max<int64_t>(row, 0));
  }
  /// Whether a heat is the number itself, and not its logarithm.
  [[nodiscard]] bool is_linear() const { return is_linear_; }
  [[nodiscard]] const io::HeatScale& scale() const { return scale_; }
  [[nodiscard]] bool shows(io::Heat heat) const { return std::ranges::find(tiles_, heat) != tiles_.end(); }

 private:
  [[nodiscard]] Cell flat(Cell cell) const;
  [[nodiscard]] int64_t tile_of(Cell cell) const;

  Box window_;
  int64_t layers_across_;
  Cell block_;
  double slant_ = 0;
  bool is_linear_ = false;
  int64_t rows_ = 0;
  int64_t cols_ = 0;
  Lease lease_;
  std::vector<io::Heat> tiles_;
  io::HeatScale scale_;
};

}  // namespace wc::draw
