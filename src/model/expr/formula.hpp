// An expression with exact values. Fractions are slow, so each value is worked out once and then goes by a
// small number, its label. Which value it is follows from the expression's parts that fit a word.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <deque>

#include "model/expr/evaluate.hpp"

namespace wc::expr {

/// 0 and 1 are their own labels. Another value may have several.
using Label = uint32_t;
inline constexpr Label kFaultyLabel = UINT32_MAX;

/// Only one thread at a time may ask it for labels.
class Formula {
 public:
  explicit Formula(Node node);
  Formula(const Formula&) = delete;
  Formula& operator=(const Formula&) = delete;
  ~Formula() = default;

  [[nodiscard]] const Node& node() const { return node_; }

  /// kFaultyLabel for a fault or a symbol.
  Label label(const Inputs& inputs);
  /// For `count` cells along a row, at most RunEvaluator::kBlock.
  void label_run(Inputs first, int64_t count, Label* out);
  /// Throws the error for a faulty label. `where` is like "at 3,4".
  [[noreturn]] void report_fault(const Inputs& inputs, std::string_view where) const;

  /// Of the labels given so far.
  [[nodiscard]] const std::deque<Rational>& values() const { return values_; }
  const Rational& operator[](Label label) const { return values_[label]; }
  [[nodiscard]] double bytes() const { return bytes_; }

 private:
  void find_parts(const Node& node);
  Label label_of_key(const Inputs& inputs);

  Node node_;
  std::vector<const Node*> parts_;
  std::vector<Value> key_;
  boost::unordered_flat_map<std::vector<Value>, Label> labels_;
  std::deque<Rational> values_{0, 1};
  double bytes_ = 0;
  RunEvaluator run_;
  std::vector<Value> columns_;
};

/// Whether 64-bit integers are meant to do for it: it has no fraction, no long number and no open power.
bool is_in_words(const Node& node);

}  // namespace wc::expr
