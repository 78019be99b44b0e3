// A queue by rising whole numbers, as in Dial's algorithm: a ring of buckets for the near ones, and a heap
// for the others. O(1) for an entry while the numbers rise in small steps.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <queue>
#include <utility>
#include <vector>

namespace wc::shortest {

template <class Entry>
class BucketQueue {
 public:
  struct Bucket {
    std::vector<Entry> slots;
    size_t size = 0;
  };

  void clear() {
    for (Bucket& bucket : ring_) release(bucket);
    far_ = {};
    number_ = 0;
  }

  /// The number is not below that of the current bucket.
  [[gnu::always_inline]] void push(int64_t number, Entry entry) {
    if (number - number_ >= kBuckets) [[unlikely]]
      return push_far(number, entry);
    Bucket& bucket = ring_[number & (kBuckets - 1)];
    if (bucket.size == bucket.slots.size()) [[unlikely]]
      grow(bucket);
    bucket.slots[bucket.size++] = entry;
  }

  /// Drops the current bucket if `is_done`, and turns to the lowest that has entries. Null if there is none.
  /// Entries may be pushed to it while it is read.
  const Bucket* next(bool is_done) {
    if (is_done) release(ring_[number_++ & (kBuckets - 1)]);
    for (; in_use_ > 0 || !far_.empty(); ++number_) {
      if (in_use_ == 0) number_ = far_.top().first;
      for (; !far_.empty() && far_.top().first == number_; far_.pop()) push(number_, far_.top().second);
      if (const Bucket& bucket = ring_[number_ & (kBuckets - 1)]; bucket.size > 0) return &bucket;
    }
    return nullptr;
  }

  [[nodiscard]] double bytes() const {
    return static_cast<double>(slots_ * sizeof(Entry) + 2 * far_.size() * sizeof(FarEntry));
  }

 private:
  using FarEntry = std::pair<int64_t, Entry>;
  struct IsLater {
    bool operator()(const FarEntry& a, const FarEntry& b) const { return a.first > b.first; }
  };

  static constexpr int64_t kBuckets = 256;

  [[gnu::noinline]] void push_far(int64_t number, Entry entry) { far_.emplace(number, entry); }

  // An empty bucket takes the slots that were used last, which are still in the cache.
  [[gnu::noinline]] void grow(Bucket& bucket) {
    if (bucket.size == 0) ++in_use_;
    if (bucket.size == 0 && !spare_.empty()) {
      bucket.slots.swap(spare_.back());
      return spare_.pop_back();
    }
    slots_ += bucket.size + 16;
    bucket.slots.resize(2 * bucket.size + 16);
  }

  void release(Bucket& bucket) {
    if (std::exchange(bucket.size, 0) == 0) return;
    --in_use_;
    spare_.emplace_back().swap(bucket.slots);
  }

  std::array<Bucket, kBuckets> ring_;
  std::vector<std::vector<Entry>> spare_;
  std::priority_queue<FarEntry, std::vector<FarEntry>, IsLater> far_;
  int64_t number_ = 0;
  int64_t in_use_ = 0;
  size_t slots_ = 0;
};

}  // namespace wc::shortest
