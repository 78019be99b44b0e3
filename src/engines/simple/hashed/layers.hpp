// The hashed frontier, one node at a time: the states after each node, the arrows that led to them, and for
// each state its counts by length.
#pragma once

#include <memory>

#include "engines/simple/hashed/mates.hpp"

namespace wc::simple {

struct Arrow {
  uint32_t from = 0;
  uint32_t to = 0;
  uint32_t choice = 0;
};

/// A state's counts are for the lengths least, least + stride, ..., and begin at count number `first`.
struct Lengths {
  uint64_t first = 0;
  int least = 0;
  int most = 0;
};

struct Layer {
  std::vector<Choice> choices;
  Buffer<Arrow> arrows;
  Buffer<Lengths> lengths;
  /// Each count takes `words` of them: limbs, a residue, or an Approx.
  Buffer<uint64_t> counts;
  size_t words = 1;
  /// 2 if a state fixes the parity of its lengths.
  int stride = 1;
  Lease lease;

  /// Null if the state has no count for the length.
  [[nodiscard]] const uint64_t* count_at(uint32_t state, int length) const;
  /// An exact count, or a residue.
  [[nodiscard]] Integer integer_at(uint32_t state, int length) const;
};

class Layers {
 public:
  /// Without `by_length`, every move has length 0.
  Layers(const Graph& graph, const Order& order, const Arithmetic& arithmetic, bool by_length,
         Context& context);
  ~Layers();

  /// Takes the next node, and returns the layer before it. After the last node, the only state that can be
  /// left is that of the finished routes.
  Layer advance();
  [[nodiscard]] Layer& current() { return current_; }

 private:
  struct Index;
  struct Candidate;

  void find_states(Layer& next);
  void enter(std::span<const Candidate> candidates, Layer& next);
  void charge(Layer& next, double coming_bytes);
  void widen(const Layer& next);
  void add_counts(Layer& next);
  void add_run(uint64_t* sums, const uint64_t* terms, size_t words, const Choice& choice);

  Taker taker_;
  Step step_;
  Arithmetic arithmetic_;
  bool by_length_;
  int most_steps_;
  Context& context_;
  Pulse pulse_{context_};
  Buffer<Mates> states_;
  std::unique_ptr<Index> index_;
  Layer current_;
};

}  // namespace wc::simple
