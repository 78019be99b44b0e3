// The sum of the infinite series round one strongly connected part, in each arithmetic.
#pragma once

#include "arith/exact_solver.hpp"
#include "arith/float_solver.hpp"
#include "arith/weights.hpp"

namespace wc::network {

/// Thrown where residues cannot do: the modulus is no prime, or divides a determinant.
struct NeedsFractions {};

class CycleSums {
 public:
  CycleSums(SparseSystem system, const Arithmetic& arithmetic, Context& context);

  /// It is decided on the fractions themselves, whatever the arithmetic.
  [[nodiscard]] bool converge() const { return converge_; }

  /// Each turns what flows into the states into all that passes through them.
  void solve(std::vector<Rational>& numbers);
  void solve(std::vector<uint64_t>& numbers);
  void solve(std::vector<Approx>& numbers);

 private:
  bool decide();
  bool decide_exactly();

  SparseSystem system_;
  Arithmetic arithmetic_;
  Context& context_;
  /// For a single state, 1 / (1 - its loops).
  std::optional<Rational> geometric_;
  std::optional<ExactSolver> exact_;
  std::optional<FloatSolver> floats_;
  std::optional<BlockSolver> residues_;
  Lease lease_;
  bool converge_;
};

}  // namespace wc::network
