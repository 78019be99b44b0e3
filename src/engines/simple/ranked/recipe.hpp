// Several neighbouring sites, compiled to additions of whole blocks.
//
// A block holds the counts of all patterns for one occupancy of the frontier. A run of sites touches only a
// few ports, the active ones, so the blocks that agree on all other ports form a group that needs no other.
#pragma once

#include <span>
#include <vector>

#include "engines/simple/ranked/sweep.hpp"

namespace wc::simple {

/// The same for every group whose idle strands have one parity.
struct Recipe {
  /// Room for a block in the scratch memory.
  struct Register {
    int layer = 0;
    /// Among the active ports.
    int strands = 0;
  };
  struct Binding {
    int layer = 0;
    /// The active ports that are occupied, the leftmost lowest.
    unsigned ports = 0;
    int place = 0;
  };
  /// `scale` is a copy times the weight of a skipped cell.
  enum class Action : uint8_t { clear, copy, add, scale };
  struct Step {
    Action action = Action::add;
    int to = 0;
    int from = 0;
    Change change = Change::none;
    /// In active strands.
    int place = 0;
  };

  std::vector<Register> registers;
  std::vector<Binding> inputs;
  std::vector<Step> steps;
  std::vector<Binding> outputs;
};

/// The sites lie in one row, and `layers` exist before them.
Recipe recipe_for(std::span<const Site> sites, uint8_t layers, int idle_parity, bool weighs_skips);

/// How many ports the sites take from the frontier.
int active_ports(std::span<const Site> sites);

}  // namespace wc::simple
