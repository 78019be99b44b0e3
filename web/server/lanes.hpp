// Lets a newer request replace older ones. A page names a lane, and numbers the turns on it.
#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>

namespace wc::web {

class Lanes {
 public:
  using NewestTurn = std::atomic<std::int64_t>;

  /// The lane's newest turn, which rises as later ones enter. A lane is forgotten once nobody holds this.
  std::shared_ptr<const NewestTurn> enter(const std::string& lane, std::int64_t turn) {
    const std::lock_guard lock(mutex_);
    std::erase_if(lanes_, [](const auto& entry) { return entry.second.expired(); });
    std::shared_ptr<NewestTurn> newest = lanes_[lane].lock();
    if (!newest) lanes_[lane] = newest = std::make_shared<NewestTurn>(turn);
    if (*newest < turn) *newest = turn;
    return newest;
  }

 private:
  std::mutex mutex_;
  std::map<std::string, std::weak_ptr<NewestTurn>> lanes_;
};

}  // namespace wc::web
