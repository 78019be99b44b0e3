// Solves a sparse linear system modulo a prime. A breadth-first search sorts the unknowns into levels, each
// linked only to its neighbours, so the matrix is block tridiagonal:
//
//   | D0 U0       |       S0 = D0,   Sk = Dk - Lk * inverse(Sk-1) * Uk-1
//   | L1 D1 U1    |
//   |    L2 D2 U2 |       On a board a level is a diagonal. Time O(n * width^2), memory O(n * width).
#pragma once

#include <span>

#include "arith/sparse_system.hpp"
#include "base/context.hpp"

namespace wc {

class BlockSolver {
 public:
  /// The system gives the places of the entries, and must outlive the solver.
  explicit BlockSolver(const SparseSystem& system);

  [[nodiscard]] double bytes() const;
  /// The products that `factor` takes, and that `solve` does.
  [[nodiscard]] double products_to_factor() const;
  [[nodiscard]] double products_to_solve() const { return bytes() / 4; }

  /// For the matrix with this diagonal, less these entries. Returns the level whose block is singular, if one
  /// is.
  std::optional<size_t> factor(std::span<const uint64_t> diagonal, std::vector<uint64_t> entries,
                               uint64_t prime, Context& context);
  void solve(std::vector<uint64_t>& numbers) const;

 private:
  struct Level {
    std::vector<int32_t> unknowns;
    /// The entries of its rows: in the columns of the level before, its own, and the next.
    std::array<std::vector<size_t>, 3> entries{};
    /// Row by row.
    std::vector<uint64_t> inverse{};
  };

  void multiply(const Level& level, std::vector<uint64_t>& part) const;
  void add_products(const Level& level, size_t side, const std::vector<uint64_t>& numbers,
                    std::vector<uint64_t>& part) const;

  const SparseSystem& system_;
  std::vector<Level> levels_;
  /// Of each unknown in its level.
  std::vector<int32_t> places_;
  std::vector<uint64_t> entries_;
  uint64_t prime_ = 0;
};

}  // namespace wc
