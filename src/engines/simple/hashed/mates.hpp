// The states of the hashed frontier, and how taking a node changes them (Knuth's mates, with directions).
// The moves chosen so far form fragments of a route. Each node of the frontier is unused, full, or the end
// of a fragment, and then the state names the fragment's other end.
#pragma once

#include <array>
#include <bit>
#include <tuple>

#include "engines/simple/hashed/order.hpp"

namespace wc::simple {

/// A byte for each slot, then the flags.
using Mates = std::array<uint8_t, kWidestFrontier + 2>;

struct MatesHash {
  using is_avalanching = void;
  size_t operator()(const Mates& state) const {
    const auto words = std::bit_cast<std::array<uint64_t, 3>>(state);
    const auto fold = [](uint64_t a, uint64_t b) {
      const Uint128 product = Uint128{a ^ 0x9E3779B97F4A7C15} * (b ^ 0xC2B2AE3D27D4EB4F);
      return static_cast<uint64_t>(product >> 64) ^ static_cast<uint64_t>(product);
    };
    return fold(fold(words[0], words[1]), words[2]);
  }
};

/// One side of a node in a route.
struct Side {
  static constexpr int kNone = -2;
  /// The route starts or ends here.
  static constexpr int kTerminal = -1;

  /// Otherwise, the neighbour and its slot.
  int node = kNone;
  int slot = -1;
  uint64_t ways = 1;
  /// Whether a route may pass through the neighbour.
  bool passable = true;
  /// In moves.
  int length = 0;

  /// Whether they act alike, whatever the neighbours' numbers.
  friend bool operator==(const Side& a, const Side& b) {
    return std::tuple(std::min(a.node, 0), a.slot, a.ways, a.passable, a.length) ==
           std::tuple(std::min(b.node, 0), b.slot, b.ways, b.passable, b.length);
  }
};

/// The sides that a node gains when it is taken. On a symmetric graph only terminals have a direction.
struct Choice {
  Side in{};
  Side out{};

  [[nodiscard]] int moves() const { return in.length + out.length; }
  friend bool operator==(const Choice&, const Choice&) = default;
};

/// The end of a fragment is kLoose if the other end is a terminal, and else kMate + 2 * the other's slot.
/// With one-way moves a tail, which awaits a move in, has 1 added.
enum Code : uint8_t { kUnused = 0, kFull = 1, kLoose = 2, kMate = 4 };
enum Flag : uint8_t { kHasStart = 1, kHasEnd = 2, kFinished = 4 };

/// What taking one node does to the states. It needs nothing else, so equal steps have equal effects.
struct Step {
  /// A neighbour that has so few links left that some of its states are dead or alike.
  struct Cramped {
    int slot;
    int sides;
    bool required;
    friend bool operator==(const Cramped&, const Cramped&) = default;
  };

  int slot = 0;
  bool symmetric = false;
  bool closes_cycles = false;
  /// No required node lies ahead of the frontier.
  bool may_finish = false;
  uint32_t required_slots = 0;
  /// The flags that no later node can set.
  unsigned flags_due = 0;
  std::vector<Cramped> cramped{};
  std::vector<Choice> choices{};
  /// The places in `choices` for a node that is unused, full, the head of a fragment, or its tail.
  std::array<Span, 4> spans{};

  [[nodiscard]] Span choices_for(const Mates& state) const;
  /// False if no route comes of it.
  bool apply(const Choice& choice, Mates& state) const;
  friend bool operator==(const Step&, const Step&) = default;
};

/// Before the first node. A cycle wants no terminals, so it begins as if it had both.
Mates first_state(bool counts_cycles);
/// A route needs at least this many more moves.
int moves_missing(const Mates& state);

class Taker {
 public:
  Taker(const Graph& graph, const Order& order);

  /// Takes the next node of the order.
  Step advance();

 private:
  int slot_for(int node);
  void list_choices(int node, const std::vector<Side>& ins, const std::vector<Side>& outs, Step& step) const;
  [[nodiscard]] bool is_passable(int node) const;

  const Graph& graph_;
  const Order& order_;
  int taken_ = 0;
  int starts_;
  int ends_;
  int starts_left_;
  int ends_left_;
  int required_ahead_;
  uint32_t used_slots_ = 0;
  uint32_t required_slots_ = 0;
  std::vector<int> slots_;
  std::vector<int> links_left_;
};

}  // namespace wc::simple
