// Solves x = b + A x in floats, with Eigen's sparse factorisations, and bounds the error of every unknown.
#pragma once

#include <memory>

#include "arith/sparse_system.hpp"
#include "base/context.hpp"

namespace wc {

/// The relative error that a solution may have.
inline constexpr double kFloatSolveAccuracy = 1e-9;

class FloatSolver {
 public:
  /// The system must outlive the solver.
  FloatSolver(const SparseSystem& system, Context& context);
  ~FloatSolver();

  /// Whether the series converges. Nothing if floats cannot tell.
  std::optional<bool> converges();
  /// For a series that converges, and numbers that are not negative. If it cannot reach the accuracy, it
  /// returns false and leaves them as they were.
  bool solve(std::vector<Approx>& numbers);

 private:
  class Parts;
  const SparseSystem& system_;
  std::unique_ptr<Parts> parts_;
};

}  // namespace wc
