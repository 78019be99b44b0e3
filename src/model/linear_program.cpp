// Every constraint is loosened by one extra variable, which makes a first corner easy to find. The
// program is feasible if that variable can be brought down to 0.
#include "model/linear_program.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace wc {

LinearProgram::LinearProgram(size_t variables, const std::vector<Constraint>& constraints)
    : basic_(constraints.size()), free_(variables + 1) {
  const size_t looseness = variables;
  std::iota(free_.begin(), free_.end(), 0);
  std::iota(basic_.begin(), basic_.end(), variables + 1);
  for (const Constraint& constraint : constraints) {
    Row& row = rows_.emplace_back(constraint.factors.begin(), constraint.factors.end());
    row.emplace_back(-1);
    row.emplace_back(constraint.limit);
  }
  rows_.emplace_back(variables + 2);
  const size_t worst =
      std::ranges::min_element(rows_, {}, [](const Row& row) { return row.back(); }) - rows_.begin();
  if (rows_[worst].back() < 0) {
    pivot(worst, looseness);
    aim_at(looseness, -1);
    climb();
    feasible_ = rows_.back().back() == 0;
    if (!feasible_) return;
  }
  if (const size_t row = std::ranges::find(basic_, looseness) - basic_.begin(); row < basic_.size()) {
    pivot(row,
          std::ranges::find_if(rows_[row], [](const mpq_class& x) { return x != 0; }) - rows_[row].begin());
  }
  const size_t column = std::ranges::find(free_, looseness) - free_.begin();
  for (Row& row : rows_) row[column] = 0;
}

void LinearProgram::pivot(size_t row, size_t column) {
  Row& lead = rows_[row];
  const mpq_class scale = std::exchange(lead[column], 1);
  for (mpq_class& entry : lead) entry /= scale;
  mpq_class part;
  for (Row& other : rows_) {
    if (&other == &lead || other[column] == 0) continue;
    const mpq_class times = std::exchange(other[column], 0);
    for (size_t j = 0; j < lead.size(); ++j) {
      if (sgn(lead[j]) != 0) other[j] -= part = times * lead[j];
    }
  }
  std::swap(basic_[row], free_[column]);
}

void LinearProgram::aim_at(size_t variable, int sign) {
  Row& goal = rows_.back();
  const size_t row = std::ranges::find(basic_, variable) - basic_.begin();
  if (row == basic_.size()) {
    goal[std::ranges::find(free_, variable) - free_.begin()] -= sign;
    return;
  }
  for (size_t j = 0; j < goal.size(); ++j) goal[j] += sign * rows_[row][j];
}

// The steepest column enters, unless the climb has stalled for long: then Bland's rule, the lowest
// variable first, keeps it from cycling.
bool LinearProgram::climb() {
  constexpr int kPatience = 32;
  const Row& goal = rows_.back();
  for (int stalls = 0;;) {
    std::optional<size_t> column;
    for (size_t j = 0; j < free_.size(); ++j) {
      if (sgn(goal[j]) >= 0) continue;
      if (!column || (stalls > kPatience ? free_[j] < free_[*column] : goal[j] < goal[*column])) column = j;
    }
    if (!column) return true;
    std::optional<size_t> row;
    mpq_class least;
    for (size_t i = 0; i < basic_.size(); ++i) {
      if (sgn(rows_[i][*column]) <= 0) continue;
      const mpq_class room = rows_[i].back() / rows_[i][*column];
      if (row && (room > least || (room == least && basic_[i] > basic_[*row]))) continue;
      row = i;
      least = room;
    }
    if (!row) return false;
    stalls = least == 0 ? stalls + 1 : 0;
    pivot(*row, *column);
  }
}

std::optional<Integer> LinearProgram::most_difference(size_t plus, size_t minus) {
  std::ranges::fill(rows_.back(), 0);
  aim_at(plus, 1);
  aim_at(minus, -1);
  if (!climb()) return std::nullopt;
  Integer most;
  mpz_fdiv_q(most.get_mpz_t(), rows_.back().back().get_num_mpz_t(), rows_.back().back().get_den_mpz_t());
  return most;
}

}  // namespace wc
