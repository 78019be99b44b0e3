// Pays for the cells that walks have just landed on, a vector of cells at a time.
//
// Cells differ in cost, but a vector moves as a whole. So a cost is paid bit by bit: for 1, 2, 4 and so on,
// the cells whose cost has that bit move their counts that many sums on. When the time is the cost, they put
// them into a queue of that length instead, and take out what has waited long enough. Time O(log cost) for a
// count.
#pragma once

#include "engines/stencil/course.hpp"
#include "engines/stencil/snapshot.hpp"

namespace wc::stencil {

/// The powers of two, and their negatives, that the costs are made of.
std::vector<int64_t> cost_bits(const Walks& walks);
/// How many sheets the queues take.
double waiting_sheets(const Walks& walks);

class Payments {
 public:
  Payments(const Course& course, bool backward, Context& context);

  [[nodiscard]] bool empty() const { return prices_.empty() && bits_.empty(); }
  void pay(std::byte* plane, Plane& waiting, int64_t time, int64_t phase, Span range) const;

 private:
  struct Bit {
    int64_t value = 0;
    /// For each place, -1 if its cost has the bit.
    Buffer<int8_t> mask;
  };

  void shift(std::byte* layer, int64_t by, const int8_t* mask, Span range) const;
  void rotate(std::byte* layer, int64_t by, const int8_t* mask, Span range) const;

  const Course& course_;
  bool backward_;
  /// From a sheet to that of the next sum.
  int64_t sum_bytes_;
  Lease lease_;
  std::vector<Bit> bits_;
  Buffer<int32_t> prices_;
  Plane zeros_;
};

}  // namespace wc::stencil
