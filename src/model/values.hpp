// An integer or a symbol for each cell of a board: what `v` and `at` read.
#pragma once

#include <memory>

#include "model/costs.hpp"
#include "model/expr/value.hpp"

namespace wc {

/// Cheap to copy. Up to 256 different values take one byte a cell.
class CellValues {
 public:
  explicit CellValues(std::shared_ptr<const Costs> numbers);
  /// The table may hold symbols.
  explicit CellValues(IntegerTable table);

  [[nodiscard]] Box box() const { return Box::of_size(table_->rows(), table_->cols()); }
  [[nodiscard]] expr::Value at(Cell cell) const {
    const int64_t code = table_->at(cell.row * table_->cols() + cell.col);
    return palette_.empty() ? code : palette_[code];
  }
  /// Of `count` cells along a row.
  void copy_run(Cell first, int64_t count, expr::Value* out) const;

  /// From the least number to the greatest; empty if there are only symbols.
  [[nodiscard]] Span numbers() const { return numbers_; }
  [[nodiscard]] bool has_symbols() const { return has_symbols_; }

  /// Row by row, a byte for each cell; null if there are too many values for that.
  [[nodiscard]] const uint8_t* codes() const { return table_->narrow(); }
  /// The span of those bytes, and what one stands for.
  [[nodiscard]] Span code_range() const { return table_->range(); }
  [[nodiscard]] expr::Value of_code(int64_t code) const { return palette_.empty() ? code : palette_[code]; }
  /// The values as costs, if they are stored so; else null.
  [[nodiscard]] std::shared_ptr<const Costs> as_costs() const {
    return palette_.empty() && !has_symbols_ ? table_ : nullptr;
  }
  [[nodiscard]] double bytes() const { return table_->bytes(); }

 private:
  std::shared_ptr<const Costs> table_;
  std::vector<expr::Value> palette_;
  Span numbers_;
  bool has_symbols_ = false;
};

/// A digit is a number, and any other character a symbol.
inline expr::Value value_of_character(char32_t point) {
  return point >= '0' && point <= '9' ? point - '0' : expr::symbol(point);
}

/// Throws unless expressions can hold the number.
expr::Value checked_value(int64_t number);

}  // namespace wc
