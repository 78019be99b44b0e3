#include "model/values.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

namespace wc {

expr::Value checked_value(int64_t number) {
  if (!expr::is_number(number))
    bad_input("the value {} is too low; expressions take numbers from {} on", number, expr::kLeastNumber);
  return number;
}

CellValues::CellValues(std::shared_ptr<const Costs> numbers)
    : table_(std::move(numbers)), numbers_(table_->range()) {
  checked_value(numbers_.lo);
}

CellValues::CellValues(IntegerTable table) {
  boost::unordered_flat_map<expr::Value, int64_t> codes;
  for (const expr::Value value : table.values) {
    has_symbols_ = has_symbols_ || !expr::is_number(value);
    if (expr::is_number(value)) numbers_ = hull(numbers_, {value, value});
    if (codes.size() <= UINT8_MAX + 1 && codes.try_emplace(value, codes.size()).second)
      palette_.push_back(value);
  }
  if (codes.size() > UINT8_MAX + 1 || (!has_symbols_ && numbers_.lo >= 0 && numbers_.hi <= UINT8_MAX)) {
    palette_.clear();
  } else {
    for (expr::Value& value : table.values) value = codes[value];
  }
  table_ = std::make_shared<const Costs>(std::move(table));
}

void CellValues::copy_run(Cell first, int64_t count, expr::Value* out) const {
  const int64_t index = first.row * table_->cols() + first.col;
  if (codes() == nullptr) {
    for (int64_t i = 0; i < count; ++i) out[i] = table_->at(index + i);
  } else if (palette_.empty()) {
    std::copy_n(codes() + index, count, out);
  } else {
    std::transform(codes() + index, codes() + index + count, out,
                   [&](uint8_t code) { return palette_[code]; });
  }
}

}  // namespace wc
