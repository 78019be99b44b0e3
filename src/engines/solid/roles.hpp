// What each cell of a line does in a pass over the planes.
#pragma once

#include "engines/solid/frame.hpp"
#include "model/question.hpp"

namespace wc::solid {

enum Role : uint8_t {
  /// Closed, or off the board.
  kShut = 1,
  /// A route sets out from it: a start, or an end when the pass goes backward.
  kSeed = 2,
  /// Routes stop at it.
  kStop = 4,
  /// Its count is part of the answer.
  kRead = 8,
};

class Roles {
 public:
  /// The question must outlive this.
  Roles(const Question& question, const Box& box, const Frame& frame, bool backward, Context& context);

  // All in the frame's terms.
  [[nodiscard]] Span planes() const { return frame_.turn(slices_.planes(), 0); }
  [[nodiscard]] Span lines_in(int64_t plane) const {
    return frame_.turn(slices_.lines_in(frame_.sign.row * plane), 1);
  }
  [[nodiscard]] Span cells_in(int64_t plane, int64_t line) const {
    return frame_.turn(slices_.cells_in(frame_.sign.row * plane, frame_.sign.col * line), 2);
  }
  /// Sets roles[i] for the cell cells.lo + i, where `cells` is that of `cells_in`. False if none is read.
  bool fill(int64_t plane, int64_t line, Span cells, uint8_t* roles) const;

  /// The memory that one holds.
  static double bytes(const Question& question);

 private:
  void mark(const Ends& ends, Role role);

  const Question& question_;
  Frame frame_;
  Slices slices_;
  Lease lease_;
  /// Sorted.
  std::vector<std::pair<Cell, Role>> listed_;
  std::vector<std::pair<Box, Role>> boxes_;
  uint8_t everywhere_ = 0;
};

}  // namespace wc::solid
