// A state of the frontier in one integer, with a field for each slot. As in Knuth's SIMPATH, the field of an
// unused node holds its own slot, and that of a fragment's end holds the slot of the other end. So joining
// two fragments is four writes and no branch.
#pragma once

#include "engines/simple/hashed/mates.hpp"

namespace wc::simple {

template <class Key>
struct Packing {
  static constexpr unsigned kBits = sizeof(Key) == 8 ? 4 : 5;
  static constexpr unsigned kSlots = sizeof(Key) == 8 ? 14 : kWidestFrontier + 1;
  /// The mate of a fragment's end whose other end is a terminal. Its own field takes writes that nobody
  /// reads.
  static constexpr unsigned kTerminal = kSlots;
  /// The mate of a full node. Its field holds the flags.
  static constexpr unsigned kNoMate = kSlots + 1;
  static constexpr unsigned kFlagShift = kBits * kNoMate;

  static constexpr Key in_each_slot(unsigned value, unsigned rise = 0) {
    Key key = 0;
    for (unsigned slot = 0; slot < kSlots; ++slot) key |= Key{value + rise * slot} << kBits * slot;
    return key;
  }
  static constexpr Key kAllUnused = in_each_slot(0, 1);
  static constexpr Key kAllFull = in_each_slot(kNoMate);
  static constexpr Key kTops = in_each_slot(1U << (kBits - 1));
  static constexpr Key kLows = in_each_slot((1U << (kBits - 1)) - 1);

  static unsigned mate(Key key, unsigned slot) {
    return static_cast<unsigned>(key >> kBits * slot) & ((1U << kBits) - 1);
  }
  static Key with(Key key, unsigned slot, unsigned value) {
    return key ^ Key { mate(key, slot) ^ value } << kBits * slot;
  }

  // These sets of slots have the top bit of each field.
  static Key top_of(unsigned slot) { return Key{1U << (kBits - 1)} << kBits * slot; }
  static Key zeros_in(Key key) { return ~(((key & kLows) + kLows) | key) & kTops; }
  static Key unused_in(Key key) { return zeros_in(key ^ kAllUnused); }
  static Key full_in(Key key) { return zeros_in(key ^ kAllFull); }

  static uint64_t hash(Key key) {
    const uint64_t word =
        static_cast<uint64_t>(key) ^ static_cast<uint64_t>(key >> 32 >> 32) * 0xC2B2AE3D27D4EB4F;
    return (word ^ word >> 29) * 0x9E3779B97F4A7C15;
  }

  struct Outcome {
    Key key;
    bool is_legal = true;
    /// The two ends of a fragment have met, or two terminals.
    bool is_closed = false;
    bool is_whole = false;
  };

  /// Gives the node in `slot` one more side. The branches depend on the side alone.
  [[gnu::always_inline]] static void join(unsigned slot, const Side& side, unsigned role, Outcome& outcome) {
    if (side.node == Side::kNone) return;
    Key& key = outcome.key;
    const unsigned own = mate(key, slot);
    if (side.node == Side::kTerminal) {
      outcome.is_legal &= (mate(key, kNoMate) & role) == 0;
      outcome.is_whole = own == kTerminal;
      key = with(with(key | Key{role} << kFlagShift, slot, kNoMate), own, kTerminal);
      return;
    }
    const auto other = static_cast<unsigned>(side.slot);
    const unsigned theirs = mate(key, other);
    outcome.is_legal &= side.passable ? theirs != kNoMate : theirs == other;
    outcome.is_closed = own == other;
    outcome.is_whole = (own ^ kTerminal) + (theirs ^ kTerminal) == 0;
    key = with(with(with(with(key, slot, kNoMate), other, kNoMate), own, theirs), theirs, own);
  }
};

}  // namespace wc::simple
