// Numbers the states as they are found, packing each into the bits that its counters need.
#pragma once

#include <memory>
#include <vector>

#include "system/state_machine.hpp"

namespace wc {

using StateId = uint32_t;

class StateTable {
 public:
  /// Past this, a box is more likely to be mostly out of reach than to fit in memory.
  static constexpr double kMostDirectPlaces = 1 << 28;

  explicit StateTable(const StateMachine& machine, double most_direct_places = kMostDirectPlaces);
  StateTable(StateTable&&) noexcept;
  ~StateTable();

  /// A new state gets the next number.
  StateId intern(const State& state);
  /// Gives the state the next number without looking for it. It does not mix with `intern`.
  StateId append(const State& state);
  /// Frees the index; `intern` may not be called again.
  void close();

  [[nodiscard]] State operator[](StateId id) const;
  [[nodiscard]] size_t size() const { return keys_.size() / words_; }
  /// Covers the next growth of its tables.
  [[nodiscard]] double bytes() const;

  /// The size of the table with a place for every cell, or 0 if states are hashed.
  static double direct_bytes(const StateMachine& machine, double most_direct_places = kMostDirectPlaces);

 private:
  struct Field {
    size_t index;
    size_t word;
    int shift;
    uint64_t mask;
  };
  class Index;

  State lowest_;
  std::vector<Field> fields_;
  size_t words_ = 1;
  std::vector<uint64_t> keys_;
  std::unique_ptr<Index> index_;
};

}  // namespace wc
