// Distances from a set of cells, by A* with every tie kept. No route is counted here.
//
// A length a + b sqrt(2) is the integer a Q + b P, where P / Q is a convergent of sqrt(2). No fraction with
// a denominator below Q lies between the two, so these integers compare exactly as the lengths do.
#pragma once

#include <array>

#include "system/flat_board.hpp"

namespace wc::shortest {

inline constexpr int64_t kStraight = 1'311'738'121;
inline constexpr int64_t kDiagonal = 1'855'077'841;
/// Fewer than kStraight, so that no route has enough diagonals to spoil a comparison.
inline constexpr int64_t kMostPositions = 1 << 29;

[[noreturn]] void refuse_search(double cells);

Length length_of(int64_t distance);

/// A move on the tape.
struct Hop {
  int64_t offset = 0;
  int64_t length = 0;
  /// From the cell that is left to two that must be open. 0 if the move has no guards.
  int64_t guard = 0;
  int64_t other_guard = 0;
  int32_t rows = 0;
  int32_t cols = 0;
  uint64_t ways = 1;
};

/// It can be run many times, and then costs only the cells that it visits.
class Search {
 public:
  /// What the ends mean: nothing, that no move leaves them, or that the nearest ones end the search.
  enum class Goal { everywhere, stop_at_ends, nearest_end };

  /// The tape has period 1. `against` follows the moves backward. No cell farther than `most_length` is
  /// visited.
  Search(const steps::Tape& tape, const Box& board_box, bool against, int64_t most_length, Context& context);

  void run(const Ends& start, const Ends& end, Goal goal);

  [[nodiscard]] const steps::Tape& tape() const { return tape_; }
  [[nodiscard]] const std::vector<Hop>& jumps() const { return jumps_; }
  [[nodiscard]] const std::vector<Hop>& rays() const { return rays_; }
  /// The cells in the order of their visits, which is by distance unless the search was aimed.
  [[nodiscard]] const std::vector<int32_t>& visited() const { return visited_; }
  [[nodiscard]] const std::vector<int32_t>& nearest_ends() const { return nearest_; }

  /// Of an open cell. It is final for every cell on a shortest route, and never too low for the others.
  [[nodiscard]] int64_t distance(int64_t at) const { return labels_[at] - zero_; }
  [[nodiscard]] bool is_stop(int64_t at) const { return goal_ == Goal::stop_at_ends && is_end_[at]; }
  /// Whether the jump is legal, and adds exactly its length to the distance.
  [[nodiscard]] bool is_tight(int64_t from, const Hop& hop) const {
    const int8_t* open = tape_.open() + from;
    return labels_[from] == labels_[from + hop.offset] - hop.length &&
           (open[hop.guard] & open[hop.other_guard]) != 0;
  }

 private:
  struct Entry {
    int64_t label;
    int32_t at;
    int32_t row;
    int32_t col;
  };
  // A bucket is 1/39 of a straight move wide. A move raises the estimate by at most twice its length.
  static constexpr int kBucketBits = 25;
  static constexpr int64_t kBuckets = 128;
  static_assert((2 * kDiagonal >> kBucketBits) + 2 <= kBuckets);

  void forget_last_run();
  [[nodiscard]] std::vector<Entry> entries_of(const Ends& ends) const;
  void aim_at(const std::vector<Entry>& ends);
  [[nodiscard]] int64_t estimate(const Entry& entry) const;
  void push(const Entry& entry);
  void leave(const Entry& entry);

  const steps::Tape& tape_;
  Box board_box_;
  int64_t farthest_;
  Context& context_;
  Lease lease_;
  Lease queue_lease_;
  std::vector<Hop> jumps_;
  std::vector<Hop> rays_;
  /// zero_ + distance. Each run lowers `zero_`, so that old labels look like cells not yet reached.
  Buffer<int64_t> labels_;
  int64_t zero_ = 0;
  std::vector<bool> is_end_;
  std::vector<Entry> ends_;
  Goal goal_ = Goal::everywhere;

  /// The way left is at least long_side * max(rows, cols) + short_side * min(rows, cols) to the target.
  Box target_;
  int64_t long_side_ = 0;
  int64_t short_side_ = 0;

  std::array<std::vector<Entry>, kBuckets> buckets_;
  int64_t queued_ = 0;
  std::vector<int32_t> visited_;
  std::vector<int32_t> nearest_;
};

}  // namespace wc::shortest
