// Numbers the different memories that routes have, in the order in which they are met.
#pragma once

#include <boost/unordered/unordered_flat_set.hpp>

#include "rules/own/program.hpp"

namespace wc::own {

class Memories {
 public:
  explicit Memories(const Program& program) {
    for (size_t i = 0; i < program.slots.size(); ++i) {
      if (program.slots[i].is_kept) kept_.push_back(i);
    }
  }
  Memories(const Memories&) = delete;
  Memories& operator=(const Memories&) = delete;
  ~Memories() = default;

  [[nodiscard]] bool keeps_nothing() const { return kept_.empty(); }
  [[nodiscard]] uint32_t size() const { return static_cast<uint32_t>(numbers_.size()); }
  /// Covers the next growth of its tables.
  [[nodiscard]] double bytes() const {
    return 3.0 * static_cast<double>(values_.capacity() * sizeof(Value) + numbers_.bucket_count() * 5);
  }

  uint32_t number_of(const Value* memory) {
    if (kept_.empty() && size() == 1) return 0;
    for (const size_t slot : kept_) values_.push_back(memory[slot]);
    const auto [number, is_new] = numbers_.insert(size());
    if (!is_new) values_.resize(values_.size() - kept_.size());
    return *number;
  }
  /// Sets the slots that are kept.
  void load(int64_t number, Value* memory) const {
    for (size_t k = 0; k < kept_.size(); ++k) memory[kept_[k]] = values_[number * kept_.size() + k];
  }
  [[nodiscard]] std::span<const Value> kept_values(size_t number) const {
    return std::span(values_).subspan(number * kept_.size(), kept_.size());
  }

 private:
  struct Keys {
    const Memories* memories;
    size_t operator()(uint32_t number) const {
      const std::span<const Value> key = memories->kept_values(number);
      return boost::hash_range(key.begin(), key.end());
    }
    bool operator()(uint32_t a, uint32_t b) const {
      return std::ranges::equal(memories->kept_values(a), memories->kept_values(b));
    }
  };

  std::vector<size_t> kept_;
  std::vector<Value> values_;
  boost::unordered_flat_set<uint32_t, Keys, Keys> numbers_{0, Keys{this}, Keys{this}};
};

}  // namespace wc::own
