// Rows of the cell sweep's blocks, and a pool that reuses their memory.
#pragma once

#include <mutex>

#include "base/buffer.hpp"
#include "base/context.hpp"
#include "model/geometry.hpp"

namespace wc::sweep {

inline constexpr std::string_view kCellCounts = "the counts (--mod and --approx keep exact ones small)";

/// A row that only its own band reads keeps just its latest cells, in a ring.
template <class Value>
struct CellRow {
  Span span;
  /// A column's place is (col - span.lo) & mask.
  int64_t mask = -1;
  /// Past this column no cell is live. It is the span's end until the row is done.
  std::atomic<int64_t> last_live = 0;
  /// For each place, whether some route comes to the cell. If not, its block is stale.
  Buffer<uint8_t> live;
  Buffer<Value> values;
  Lease lease;
  Lease digits;

  /// Null unless the cell is live.
  [[nodiscard]] const Value* block_at(int64_t col, int64_t stride) const {
    const int64_t place = (col - span.lo) & mask;
    const bool is_live =
        col >= span.lo && col <= last_live.load(std::memory_order_relaxed) && live[place] != 0;
    return is_live ? values.data() + place * stride : nullptr;
  }
};

/// Consecutive rows; null for one that holds nothing.
template <class Value>
using CellRows = std::vector<std::shared_ptr<CellRow<Value>>>;

/// Exact counts keep their digits' memory too. Rows may outlive the pool.
template <class Value>
class RowPool {
 public:
  /// With room for `places` cells, which is either all of the span or a power of two.
  std::shared_ptr<CellRow<Value>> take(Span span, int64_t places, int64_t stride, Context& context) {
    const bool is_ring = places < span.size();
    const std::shared_ptr<Shelf>& shelf = shelves_[is_ring ? 1 : 0];
    std::unique_ptr<CellRow<Value>> row = shelf->take();
    if (places > std::ssize(row->live)) {
      row->values = {};
      row->digits = {};
      context.resize(row->lease,
                     static_cast<double>(places) * (static_cast<double>(stride) * sizeof(Value) + 1) + 512,
                     kCellCounts);
      row->values.resize(places * stride);
      row->live.resize(places);
    }
    row->span = span;
    row->mask = is_ring ? places - 1 : -1;
    row->last_live.store(span.hi, std::memory_order_relaxed);
    return {row.release(), [shelf](CellRow<Value>* done) { shelf->give(done); }};
  }

 private:
  struct Shelf {
    std::mutex mutex;
    std::vector<std::unique_ptr<CellRow<Value>>> rows;

    std::unique_ptr<CellRow<Value>> take() {
      const std::lock_guard lock(mutex);
      if (rows.empty()) return std::make_unique<CellRow<Value>>();
      std::unique_ptr<CellRow<Value>> row = std::move(rows.back());
      rows.pop_back();
      return row;
    }
    void give(CellRow<Value>* row) {
      const std::lock_guard lock(mutex);
      rows.emplace_back(row);
    }
  };

  std::array<std::shared_ptr<Shelf>, 2> shelves_{std::make_shared<Shelf>(), std::make_shared<Shelf>()};
};

}  // namespace wc::sweep
