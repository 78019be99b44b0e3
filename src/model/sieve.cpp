#include "model/sieve.hpp"

#include "model/expr/interval.hpp"
#include "model/expr/operations.hpp"

namespace wc {

Sieve::Sieve(expr::Node condition, std::shared_ptr<const CellValues> values)
    : condition_(std::move(condition)), values_(std::move(values)) {
  if (condition_.reads != expr::kValue || values_->codes() == nullptr) return;
  ByteSet kept;
  for (int64_t code = values_->code_range().lo; code <= values_->code_range().hi; ++code) {
    const expr::Value truth = expr::truth_of(evaluate_on_values(condition_, values_->of_code(code), 0));
    if (expr::is_fault(truth)) return;
    if (truth == 1) kept.add(code);
  }
  kept_codes_ = kept;
}

expr::Value Sieve::test(Cell cell) const {
  if (kept_codes_) return expr::Value{kept_codes_->contains(values_->codes()[values_->box().index(cell)])};
  return expr::truth_of(evaluate(condition_, {.values = values_.get(), .cell = cell}));
}

bool Sieve::sift(Cell first, int64_t count, uint64_t* words) const {
  if (kept_codes_) {
    find_members(default_simd(), *kept_codes_, values_->codes() + values_->box().index(first), count, words);
    return false;
  }
  const int64_t size = (count + 63) / 64;
  if (table_box_.contains(first) && table_box_.contains(first + Cell{0, count - 1})) {
    const Cell place = first - table_box_.lo;
    for (int64_t i = 0; i < size; ++i) words[i] = bits_from(table_.row(place.row), place.col + 64 * i);
    words[size - 1] &= UINT64_MAX >> (64 * size - count);
    return table_has_fault_;
  }
  std::fill_n(words, size, 0);
  expr::RunEvaluator run;
  std::array<expr::Value, expr::RunEvaluator::kBlock> block{};
  bool has_fault = false;
  for (int64_t done = 0; done < count; done += std::ssize(block)) {
    const int64_t length = std::min(count - done, std::ssize(block));
    run(condition_, {.values = values_.get(), .cell = first + Cell{0, done}}, length, block.data());
    for (int64_t i = 0; i < length; ++i) {
      words[(done + i) / 64] |= uint64_t{block[i] != 0} << (i % 64);
      has_fault = has_fault || !expr::is_number(block[i]);
    }
  }
  return has_fault;
}

void Sieve::tabulate(const Box& box, Context& context) {
  // On a larger box, routes that stay near their start would wait for cells that they never see.
  constexpr double kMostCells = 0x1p32;
  constexpr int64_t kCellsBetweenPolls = 1 << 12;
  if (kept_codes_ || box.empty() || box.lo.z != 0 || box.hi.z != 0 || box.volume() > kMostCells) return;
  const double bytes = BitGrid::bytes_for(box.rows(), box.cols());
  if (!context.fits(2 * bytes)) return;
  lease_ = context.reserve(bytes, "the cells that --where keeps");
  table_ = BitGrid(box.rows(), box.cols());
  Pulse pulse(context);
  for (int64_t row = 0; row < box.rows(); ++row) {
    for (int64_t col = 0; col < box.cols(); col += kCellsBetweenPolls) {
      const int64_t count = std::min(box.cols() - col, kCellsBetweenPolls);
      table_has_fault_ = sift(box.lo + Cell{row, col}, count, table_.row(row) + col / 64) || table_has_fault_;
      pulse(count * condition_.size);
    }
  }
  table_box_ = box;
}

bool Sieve::may_fail(const Box& box) const {
  if (kept_codes_ || box.empty()) return false;
  return box == table_box_ ? table_has_fault_
                           : !interval_of(condition_, {box, values_.get()}).is_always_a_number();
}

}  // namespace wc
