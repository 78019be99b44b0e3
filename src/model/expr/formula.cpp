#include "model/expr/formula.hpp"

#include "model/expr/exact.hpp"
#include "model/expr/operations.hpp"

namespace wc::expr {

bool is_in_words(const Node& node) {
  if (node.is_total()) return true;
  const bool is_open_power =
      node.op == Op::power && !(node.args[1].is_constant() && Span{0, 3}.contains(node.args[1].number));
  return node.op != Op::ratio && node.op != Op::large && !is_open_power &&
         std::ranges::all_of(node.args, is_in_words);
}

Formula::Formula(Node node) : node_(std::move(node)) {
  find_parts(node_);
  key_.resize(parts_.size());
}

void Formula::find_parts(const Node& node) {
  if (node.reads == 0) return;
  if (is_in_words(node)) return parts_.push_back(&node);
  for (const Node& arg : node.args) find_parts(arg);
}

Label Formula::label_of_key(const Inputs& inputs) {
  if (const auto known = labels_.find(key_); known != labels_.end()) return known->second;
  Exact exact = evaluate_exactly(node_, inputs);
  auto label = static_cast<Label>(values_.size());
  if (exact.other) {
    label = kFaultyLabel;
  } else if (sgn(exact.number) == 0 || exact.number == 1) {
    label = exact.number == 0 ? 0 : 1;
  } else {
    bytes_ += 128.0 + 8.0 * static_cast<double>(mpz_size(exact.number.get_num_mpz_t()) +
                                                mpz_size(exact.number.get_den_mpz_t()));
    values_.push_back(std::move(exact.number));
  }
  // A part that overflows no longer tells the values apart.
  if (std::ranges::count(key_, kOverflow) == 0) {
    labels_.emplace(key_, label);
    bytes_ += 144.0 + 8.0 * static_cast<double>(key_.size());
  }
  return label;
}

Label Formula::label(const Inputs& inputs) {
  for (size_t k = 0; k < parts_.size(); ++k) key_[k] = evaluate(*parts_[k], inputs);
  return label_of_key(inputs);
}

void Formula::label_run(Inputs first, int64_t count, Label* out) {
  columns_.resize(parts_.size() * count);
  for (size_t k = 0; k < parts_.size(); ++k) run_(*parts_[k], first, count, &columns_[k * count]);
  for (int64_t i = 0; i < count; ++i, ++first.cell.col, ++first.last_cell.col) {
    bool is_as_before = i > 0;
    for (size_t k = 0; k < parts_.size(); ++k) {
      const Value value = columns_[k * count + i];
      is_as_before &= std::exchange(key_[k], value) == value && value != kOverflow;
    }
    out[i] = is_as_before ? out[i - 1] : label_of_key(first);
    if (first.choices != nullptr) ++first.choices;
  }
}

void Formula::report_fault(const Inputs& inputs, std::string_view where) const {
  const Exact exact = evaluate_exactly(node_, inputs);
  const Node& part = exact.culprit != nullptr && exact.culprit->place.source ? *exact.culprit : node_;
  part.reject(fmt::format("{} {}", spell(misused(exact.other.value_or(kOverflow))), where));
}

}  // namespace wc::expr
