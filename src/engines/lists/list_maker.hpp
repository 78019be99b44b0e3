// A list holds the counts of one state, from its lowest sum to its highest. Zeros on both sides let lists
// whose ends differ a little be added in one pass:
//
//        0 0 0 | a a a a a | 0 0 0
//          0 0 0 | b b b b b b | 0 0 0
#pragma once

#include "passes/lane_kernel.hpp"

namespace wc::lists {

struct List {
  Span sums;
  /// Under an objective: the price of its routes.
  int64_t price = 0;
  Buffer<std::byte> bytes;
};

/// A list as it comes to a state.
struct Feeder {
  const List* list = nullptr;
  int64_t shift = 0;
  uint64_t ways = 1;
  /// Null for 1.
  const std::byte* factor = nullptr;
  int64_t price = 0;
};

class ListMaker {
 public:
  ListMaker(const LaneKernels& kernels, Context& context);

  /// The count 1 at the sum 0.
  [[nodiscard]] const List& unit() const { return unit_; }
  [[nodiscard]] const std::byte* counts_of(const List& list) const {
    return list.bytes.data() + kPadding * kernels_.bytes;
  }

  /// Sets an empty list to the sum of those feeders that have the least price. There is at least one.
  void make(List& list, std::span<const Feeder> feeders);
  /// Empties the list. Its memory, still in the cache, serves the next one that is made.
  void release(List& list);

 private:
  static constexpr int64_t kSlack = 16;
  static constexpr int64_t kPadding = kSlack + kOverrun;

  std::byte* allocate(List& list, int64_t length);
  void add_runs(std::byte* out, int64_t length, size_t terms);
  void add_apart(std::byte* place, const Feeder& feeder);

  LaneKernels kernels_;
  Context& context_;
  Pulse pulse_{context_};
  Lease lease_;
  double held_ = 0;
  List unit_;
  std::vector<Buffer<std::byte>> spare_;
  RunProgram program_;
  std::vector<const std::byte*> sources_;
  Buffer<std::byte> scaled_;
};

}  // namespace wc::lists
