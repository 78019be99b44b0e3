// A pass applies a few sites to each group of blocks while the group is in cache. Groups with equally many
// idle strands on each side share a program and are batched into lanes.
#pragma once

#include "engines/simple/ranked/batch.hpp"

namespace wc::simple {

/// The slot of each port in frontier order, as a bit. The port that a deferred state lacks has none.
using Slots = std::vector<uint32_t>;

struct Pass {
  /// The groups that share a program.
  struct Kind {
    Program program;
    /// Which idle ports are occupied in each.
    std::vector<uint32_t> groups;
  };

  /// The largest groups first, so that the threads finish together.
  std::vector<Kind> kinds;
  /// A kind, and its first group in the batch.
  std::vector<std::pair<const Kind*, size_t>> batches;
  std::array<Slots, kLayers> idle_slots;
  size_t lanes = 0;

  /// Gives `batch` its program and its groups.
  void fill(size_t number, Batch& batch) const;
};

/// Writes the passes of a sweep in their order. They point into its tables.
class PassWriter {
 public:
  PassWriter(const Sweep& sweep, size_t lanes, bool weighs_skips, Context& context)
      : sweep_(sweep), lanes_(lanes), weighs_skips_(weighs_skips), pulse_(context) {}

  Pass next(std::span<const Site> sites);

 private:
  [[nodiscard]] Slots slots_after(int layer, int left, int right, const Site& last) const;
  Program program_of(const Recipe& recipe, int first_port, int left_strands, int idle_strands);
  std::vector<Pass::Kind> kinds_of(std::span<const Site> sites, int left, int right);

  const Sweep& sweep_;
  size_t lanes_;
  bool weighs_skips_;
  Pulse pulse_;
  uint8_t layers_ = 1;
  std::array<Slots, kLayers> slots_;
  std::array<Slots, kLayers> next_slots_;
  PatternTables tables_;
};

}  // namespace wc::simple
