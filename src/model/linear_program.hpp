// A small linear program, solved exactly by the simplex method.
#pragma once

#include <optional>
#include <vector>

#include "base/errors.hpp"

namespace wc {

/// Over real variables that are not negative.
class LinearProgram {
 public:
  /// The sum of factor * variable is at most `limit`.
  struct Constraint {
    std::vector<Integer> factors;
    Integer limit;
  };

  LinearProgram(size_t variables, const std::vector<Constraint>& constraints);

  [[nodiscard]] bool is_feasible() const { return feasible_; }
  /// The greatest value of one variable less another, rounded down; nothing if it has no bound.
  /// The program must be feasible.
  std::optional<Integer> most_difference(size_t plus, size_t minus);

 private:
  using Row = std::vector<mpq_class>;

  void pivot(size_t row, size_t column);
  void aim_at(size_t variable, int sign);
  /// Raises the goal as far as it goes. False if it has no bound.
  bool climb();

  // Row i says that variable basic_[i] is row.back() less the sum of row[j] * variable free_[j].
  // The last row says the same of the goal.
  std::vector<Row> rows_;
  std::vector<size_t> basic_;
  std::vector<size_t> free_;
  bool feasible_ = true;
};

}  // namespace wc
