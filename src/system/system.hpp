// A question with its rules lowered: all that an engine is told.
#pragma once

#include <cassert>
#include <memory>

#include "model/setting.hpp"
#include "rules/constraints.hpp"
#include "system/layers.hpp"

namespace wc {

/// What a system may have. An engine lists those that it supports and is offered no system with another,
/// so a new feature is refused until someone builds it.
enum Feature : unsigned {
  // Of the board and the moves.
  kThirdAxis = 1U << 0,
  kStream = 1U << 1,
  kShape = 1U << 2,
  kRays = 1U << 3,
  kGuards = 1U << 4,
  kCycles = 1U << 5,
  // Of the constraints.
  kLengths = 1U << 6,
  kCounter = 1U << 7,
  kBestLength = 1U << 8,
  kBestCost = 1U << 9,
  kAbsorbingEnds = 1U << 10,
  kPassableCells = 1U << 11,
  kRequiredCells = 1U << 12,
  /// Any automaton but that of the required cells.
  kAutomata = 1U << 13,
  kNoRepeats = 1U << 14,
  kFullCover = 1U << 15,
  /// A `CellRule`. In `Layers` it is masks on the transitions; and perhaps layers that routes begin or end in
  /// only on some cells, and a price for each layer.
  kCellRule = 1U << 16,
  kGates = 1U << 17,
  kTolls = 1U << 18,
  kXor = 1U << 19,
  // Of the moves again: two between the same cells, more than can be typed, and ranges that are not written
  // out.
  kTwins = 1U << 20,
  kManyMoves = 1U << 21,
  kRanges = 1U << 22,
  /// `Measures`. In `Layers` they are factors on the transitions, and for a distribution, shifts.
  kMeasures = 1U << 23,
  kFactors = 1U << 24,
  kShifts = 1U << 25,
  /// Between cells. In `Layers` they are masks, so a system that may repeat cells has kAutomata too.
  kWalls = 1U << 26,
  /// `counts_cycles`.
  kClosed = 1U << 27,
};

/// The boards and moves that `Board::is_open` and `Move` describe in full.
inline constexpr unsigned kAnyGeometry = kThirdAxis | kShape | kRays | kGuards | kCycles;
/// What `Layers` describes in full.
inline constexpr unsigned kLayered = kPassableCells | kRequiredCells | kAutomata;
/// What `StateMachine` describes in full.
inline constexpr unsigned kAnyState = kAnyGeometry | kLayered | kCounter | kAbsorbingEnds | kCellRule |
                                      kGates | kTolls | kXor | kTwins | kManyMoves | kWalls;
inline constexpr unsigned kObjective = kBestLength | kBestCost;

struct System : Setting, Constraints {
  /// Holds every route that counts. It lies inside the window, and may be empty.
  Box reach;
  /// The product of the automata as a table. Null if that would be too large.
  std::shared_ptr<const Layers> layers;
  unsigned features = 0;

  [[nodiscard]] bool has(unsigned any_of) const { return (features & any_of) != 0; }
  /// Whether it has no feature but these.
  [[nodiscard]] bool only(unsigned allowed) const { return !has(~allowed); }
  [[nodiscard]] bool can_stand(Cell cell) const {
    return closed_passable ? board.on_board(cell) : board.is_open(cell);
  }
  /// Whether a rule or a wall tells moves apart, and not only the cells that they land on.
  [[nodiscard]] bool remembers_moves() const;
  /// What standing on the cell adds to the objective. For the length it is 1, which counts the start too.
  [[nodiscard]] int64_t price(Cell cell) const {
    return objective->is_length() ? 1 : objective->sign * board.cost(cell);
  }
  /// What the move into a standing layer adds to it.
  [[nodiscard]] int64_t toll(int layer) const {
    return layers->tolls.empty() ? 0 : objective->sign * layers->tolls[layer];
  }
  /// Writes the prices of `count` cells, `step` apart, to places `stride` apart. They must fit 32 bits.
  void prices_along(Cell first, Cell step, int64_t count, int32_t* prices, int64_t stride) const;
  /// No price is larger in size, with its toll. The system has layers.
  [[nodiscard]] double largest_price() const;
  /// The states of the automata's product, tabulated or not.
  [[nodiscard]] double automaton_states() const;
};

/// Plans and the routes that they yield share the system that they were made for.
using SharedSystem = std::shared_ptr<const System>;

/// The same system under another modulus.
SharedSystem modulo(System system, Modulus modulus);

/// Works out the reach, the layers and the features.
System make_system(Setting setting, Constraints constraints);

}  // namespace wc
