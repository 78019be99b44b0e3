// The states of the hashed frontier, and how taking a node changes them (Knuth's mates, with directions).
// The moves chosen so far form fragments of a route. Each node of the frontier is unused, full, or the end
// of a fragment, and then the state names the fragment's other end.
#pragma once

#include <array>

#include "engines/simple/hashed/order.hpp"

namespace wc::simple {

/// A byte for each slot, then the flags.
using Mates = std::array<uint8_t, kWidestFrontier + 2>;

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
};

/// The sides that a node gains when it is taken. On a symmetric graph only terminals have a direction.
struct Choice {
  Side in{};
  Side out{};

  [[nodiscard]] int moves() const { return int{in.node >= 0} + int{out.node >= 0}; }
};

class Taker {
 public:
  Taker(const Graph& graph, const Order& order);

  /// Goes on to the next node of the order.
  void advance();
  [[nodiscard]] const std::vector<Choice>& choices() const { return choices_; }
  /// The places in `choices` that suit the state.
  [[nodiscard]] Span choices_for(const Mates& state) const;
  /// False if no route comes of it.
  bool apply(const Choice& choice, Mates& state) const;

  /// A route needs at least this many more moves.
  static int moves_missing(const Mates& state);

 private:
  enum class Result { failed, joined, finished };
  // A neighbour that has so few links left that some of its states are dead or alike.
  struct Cramped {
    int slot;
    int sides;
    bool required;
  };

  int slot_for(int node);
  void list_choices(int node, const std::vector<Side>& ins, const std::vector<Side>& outs);
  [[nodiscard]] bool is_passable(int node) const;
  Result join(int from, int to, Mates& state) const;
  bool finish(Mates& state) const;

  const Graph& graph_;
  const Order& order_;
  int taken_ = 0;
  int slot_ = -1;
  int starts_;
  int ends_;
  int starts_left_;
  int ends_left_;
  int required_ahead_;
  uint32_t used_slots_ = 0;
  uint32_t required_slots_ = 0;
  std::vector<int> slots_;
  std::vector<int> links_left_;
  std::vector<Cramped> cramped_;
  std::vector<Choice> choices_;
  // For a node that is unused, full, the head of a fragment, or its tail.
  std::array<Span, 4> spans_;
};

}  // namespace wc::simple
