// An order of the states in which every move leads to a later one: by the clock, then by stage, and then
// along the board. A stage is a set of layers that lead to each other, by moves that all point one way. With
// four-way moves and a limit on turns, each direction and number of turns is a stage:
//
//   start --> right, 0 turns --> down, 1 turn --> left, 2 turns ...
//                  ^   |             ^   |            ^   |
//                  +---+             +---+            +---+
#pragma once

#include "system/system.hpp"

namespace wc::stages {

/// What rises with every whole move, if anything does.
enum class Clock { none, steps, sum };

struct Stage {
  std::vector<int> layers;
  /// Of the moves within the stage; 0,0 if there are none.
  Cell direction{};
};

struct Schedule {
  /// Reversed for the pass from the ends back.
  Layers layers;
  Clock clock = Clock::none;
  Span times{0, 0};
  /// The sums that each cell has at one time.
  Span sums{0, 0};
  /// Each comes after all those that lead to it at the same time.
  std::vector<Stage> stages{};
  /// Equal for the layers of one stage.
  std::vector<int> stage_of{};

  [[nodiscard]] bool ticks(const Transition& transition) const;
};

/// Nothing if there is no such order, or the sums have no bound. The system has layers.
std::optional<Schedule> schedule_of(const System& system, bool backward);

}  // namespace wc::stages
