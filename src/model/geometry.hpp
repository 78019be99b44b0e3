// Cells as vectors, runs of columns, and boxes of cells.
#pragma once

#include <algorithm>
#include <string>

#include "base/errors.hpp"

namespace wc {

/// No coordinate, side or number of steps is larger, so a sum of a few of them fits 64 bits.
inline constexpr int64_t kFar = 1'000'000'000'000'000'000;

inline Cell operator+(Cell a, Cell b) { return {a.row + b.row, a.col + b.col, a.z + b.z}; }
inline Cell operator-(Cell a, Cell b) { return {a.row - b.row, a.col - b.col, a.z - b.z}; }
inline Cell operator-(Cell a) { return Cell{} - a; }
inline Cell operator*(int64_t times, Cell a) { return {times * a.row, times * a.col, times * a.z}; }
inline int64_t& coordinate(Cell& cell, int axis) {
  return axis == 0 ? cell.row : axis == 1 ? cell.col : cell.z;
}
inline int64_t coordinate(const Cell& cell, int axis) {
  return axis == 0 ? cell.row : axis == 1 ? cell.col : cell.z;
}
inline Int128 dot(Cell a, Cell b) {
  return Int128{a.row} * b.row + Int128{a.col} * b.col + Int128{a.z} * b.z;
}

/// "3,4", or "3,4,5" with three axes.
inline std::string spell(Cell cell, int axes) {
  return axes == 3 ? fmt::format("{},{},{}", cell.row, cell.col, cell.z)
                   : fmt::format("{},{}", cell.row, cell.col);
}

/// The integers from lo to hi, both included.
struct Span {
  int64_t lo = 0;
  int64_t hi = -1;

  [[nodiscard]] bool empty() const { return hi < lo; }
  [[nodiscard]] int64_t size() const { return empty() ? 0 : hi - lo + 1; }
  [[nodiscard]] bool contains(int64_t x) const { return lo <= x && x <= hi; }
  friend bool operator==(const Span&, const Span&) = default;
};

inline Span overlap(Span a, Span b) { return {std::max(a.lo, b.lo), std::min(a.hi, b.hi)}; }
inline Span moved(Span span, int64_t by) { return {span.lo + by, span.hi + by}; }
inline Span hull(Span a, Span b) {
  return a.empty() ? b : b.empty() ? a : Span{std::min(a.lo, b.lo), std::max(a.hi, b.hi)};
}

/// The cells from lo to hi, both included. They are numbered by row, then column, then z.
struct Box {
  Cell lo{};
  Cell hi{-1, -1, 0};

  static Box of_size(int64_t rows, int64_t cols, int64_t depth = 1) {
    return {{}, {rows - 1, cols - 1, depth - 1}};
  }
  /// From any two opposite corners.
  static Box between(Cell a, Cell b) {
    return {{std::min(a.row, b.row), std::min(a.col, b.col), std::min(a.z, b.z)},
            {std::max(a.row, b.row), std::max(a.col, b.col), std::max(a.z, b.z)}};
  }
  [[nodiscard]] Span span(int axis) const { return {coordinate(lo, axis), coordinate(hi, axis)}; }
  [[nodiscard]] int64_t rows() const { return span(0).size(); }
  [[nodiscard]] int64_t cols() const { return span(1).size(); }
  [[nodiscard]] int64_t depth() const { return span(2).size(); }
  [[nodiscard]] bool empty() const { return rows() == 0 || cols() == 0 || depth() == 0; }
  /// A double, because it may pass 2^64.
  [[nodiscard]] double volume() const {
    return static_cast<double>(rows()) * static_cast<double>(cols()) * static_cast<double>(depth());
  }
  [[nodiscard]] bool contains(Cell cell) const {
    return span(0).contains(cell.row) && span(1).contains(cell.col) && span(2).contains(cell.z);
  }

  /// Whether the step is short enough to lead from a cell of the box to another.
  [[nodiscard]] bool fits(Cell step) const {
    return std::abs(step.row) < rows() && std::abs(step.col) < cols() && std::abs(step.z) < depth();
  }

  // These three need a volume that fits 63 bits.
  [[nodiscard]] int64_t cells() const { return empty() ? 0 : rows() * cols() * depth(); }
  [[nodiscard]] int64_t index(Cell cell) const {
    return ((cell.row - lo.row) * cols() + (cell.col - lo.col)) * depth() + (cell.z - lo.z);
  }
  [[nodiscard]] Cell cell_at(int64_t index) const {
    return lo + Cell{index / depth() / cols(), index / depth() % cols(), index % depth()};
  }
  friend bool operator==(const Box&, const Box&) = default;
};

inline Box overlap(const Box& a, const Box& b) {
  return {{std::max(a.lo.row, b.lo.row), std::max(a.lo.col, b.lo.col), std::max(a.lo.z, b.lo.z)},
          {std::min(a.hi.row, b.hi.row), std::min(a.hi.col, b.hi.col), std::min(a.hi.z, b.hi.z)}};
}

/// The greatest of dot(normal, cell) over the box.
inline Int128 highest_along(const Box& box, Cell normal) {
  return dot(normal, {normal.row > 0 ? box.hi.row : box.lo.row, normal.col > 0 ? box.hi.col : box.lo.col,
                      normal.z > 0 ? box.hi.z : box.lo.z});
}

template <class Visit>
void for_each_cell(const Box& box, Visit visit) {
  if (box.empty()) return;
  for (int64_t row = box.lo.row; row <= box.hi.row; ++row) {
    for (int64_t col = box.lo.col; col <= box.hi.col; ++col) {
      for (int64_t z = box.lo.z; z <= box.hi.z; ++z) visit(Cell{row, col, z});
    }
  }
}

}  // namespace wc
