// The cells that `--where` keeps: linear comparisons, joined by `and` and `or`, and perhaps a sieve.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "model/geometry.hpp"

namespace wc {

/// The cells with dot(normal, cell) <= limit. No component of the normal passes kFar, and the limit is
/// within 2^125, so 128 bits hold every comparison for any 64-bit cell.
struct HalfSpace {
  Cell normal;
  Int128 limit = 0;
};

/// The cells that lie in all of the half-spaces.
using Polyhedron = std::vector<HalfSpace>;

class Sieve;

class Region {
 public:
  /// Holds where all of its sides and parts hold, or with `any`, where one of them does.
  struct Clause {
    bool any = false;
    std::vector<HalfSpace> sides{};
    std::vector<Clause> parts{};
  };

  /// The methods recurse as deep as the clauses nest, which the parser limits.
  explicit Region(Clause root, std::shared_ptr<Sieve> sieve = {});

  [[nodiscard]] const Clause& linear_part() const { return root_; }
  /// Null if the linear part is all.
  [[nodiscard]] Sieve* sieve() const { return sieve_.get(); }

  [[nodiscard]] bool contains(Cell cell) const;
  /// Whether every line meets it in one run at most.
  [[nodiscard]] bool is_convex() const { return !sieve_ && has_convex_linear_part(); }
  [[nodiscard]] bool has_convex_linear_part() const { return !root_.any && root_.parts.empty(); }

  // These three look along the line through `cell` on which coordinate `axis` takes the values `within`.
  /// From the first cell of the linear part to the last.
  [[nodiscard]] Span extent(Cell cell, int axis, Span within) const;
  /// The first unbroken run of the region's cells; empty if there is none.
  [[nodiscard]] Span first_run(Cell cell, int axis, Span within) const;
  [[nodiscard]] Span first_linear_run(Cell cell, int axis, Span within) const;

  /// At most `most` polyhedra whose union holds the region. It is the linear part if that many are enough.
  [[nodiscard]] std::vector<Polyhedron> cover(size_t most) const;
  /// Holds every line along `axis` that meets this region.
  [[nodiscard]] Region shadow(int axis) const;

 private:
  Clause root_;
  std::shared_ptr<Sieve> sieve_;
  bool is_union_of_polyhedra_;
};

}  // namespace wc
