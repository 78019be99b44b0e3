#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <string>

#include "system/state_table.hpp"

namespace wc::simple {

/// What the search knows of the stands that it has left, by their keys.
class Memory {
 public:
  /// No route goes on from the stand.
  static constexpr StateId kDead = UINT32_MAX;

  [[nodiscard]] std::optional<StateId> find(const std::string& key) const {
    const auto found = known_.find(key);
    return found == known_.end() ? std::nullopt : std::optional(found->second);
  }

  void add(const std::string& key, StateId id) {
    constexpr size_t kInsideAString = 15;
    constexpr size_t kHeapHeader = 32;
    if (key.size() > kInsideAString) long_keys_ += key.size() + kHeapHeader;
    known_.emplace(key, id);
  }

  /// Covers the table's next growth, when it holds its old block and one twice as large.
  [[nodiscard]] double bytes() const {
    return static_cast<double>(3 * known_.bucket_count() * (sizeof(Table::value_type) + 1) + long_keys_);
  }

 private:
  using Table = boost::unordered_flat_map<std::string, StateId>;
  Table known_;
  size_t long_keys_ = 0;
};

}  // namespace wc::simple
