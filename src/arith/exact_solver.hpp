// Solves x = b + A x in fractions, by Dixon's method: one factorisation modulo a prime p gives the solution's
// digits in base p, one after another, until the fractions can be read off and pass an exact check.
#pragma once

#include "arith/block_solver.hpp"

namespace wc {

class ExactSolver {
 public:
  /// The system must outlive the solver.
  explicit ExactSolver(const SparseSystem& system);

  /// Estimates for one solution. The fractions may turn out far shorter.
  [[nodiscard]] double bytes() const;
  [[nodiscard]] double seconds() const;

  /// Whether the series converges. `solve` may be called only after it has said so.
  bool converges(Context& context);
  void solve(std::vector<Rational>& numbers, Context& context) const;

 private:
  /// The matrix, with each row scaled to integers, times x.
  [[nodiscard]] std::vector<Integer> times(const std::vector<Integer>& x) const;
  bool factor(Context& context);

  const SparseSystem& system_;
  BlockSolver blocks_;
  Lease lease_;
  /// Each row's scale, which is its diagonal too; and the entries that are taken from it.
  std::vector<Integer> scales_;
  std::vector<Integer> entries_;
  /// No minor has more bits.
  double minor_bits_ = 0;
  uint64_t prime_ = 0;
};

}  // namespace wc
