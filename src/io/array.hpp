// Boards and costs from an array in memory, as NumPy lays it out.
#pragma once

#include <string>

#include "base/context.hpp"
#include "io/read_options.hpp"
#include "model/board.hpp"

namespace wc::io {

struct ArrayView {
  /// The item at 0,0. It need not be aligned.
  const void* data = nullptr;
  /// As in a NumPy dtype: 'b', 'i', 'u', 'f' or 'c'; or 'S' or 'U' for one character an item.
  char kind = 'u';
  int64_t item_bytes = 1;
  /// Whether the byte order is not this machine's.
  bool swapped = false;
  int64_t rows = 0;
  int64_t cols = 0;
  /// In bytes, of any sign.
  int64_t row_stride = 0;
  int64_t col_stride = 0;
  /// If the items are these bytes and nobody else needs them, costs take them over without a copy.
  std::shared_ptr<std::pair<Buffer<uint8_t>, Lease>> own_bytes{};
};

/// `name` is what messages call the array. 0 is open and 1 closed, unless the options say otherwise.
Board board_from_array(const ArrayView& array, const std::string& name, const ReadOptions& options,
                       Context& context);
IntegerTable table_from_array(const ArrayView& array, const std::string& name, Context& context);
Costs costs_from_array(const ArrayView& array, const std::string& name, Context& context);
/// An array of characters gives symbols, but for its digits.
CellValues values_from_array(const ArrayView& array, const std::string& name, Context& context);

}  // namespace wc::io
