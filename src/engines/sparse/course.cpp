#include "engines/sparse/course.hpp"

#include <cmath>
#include <numbers>

#include "model/heading.hpp"
#include "model/region.hpp"

namespace wc::sparse {
namespace {

// Twice as many steps still fit 63 bits, which a mirror image needs.
constexpr Int128 kMostSteps = 4 * kFar;

std::optional<Cell> point_under(Cell far, const std::optional<std::array<Int128, 3>>& moves) {
  if (!moves || (*moves)[0] > far.row || (*moves)[1] > far.col || (*moves)[2] > far.z) return std::nullopt;
  return Cell{static_cast<int64_t>((*moves)[0]), static_cast<int64_t>((*moves)[1]),
              static_cast<int64_t>((*moves)[2])};
}

std::optional<Cell> far_corner(const System& system, const Basis& basis, const Leg& leg) {
  std::array<Int128, 3> far{};
  const auto cover = [&](const std::array<Int128, 3>& moves) {
    for (int i = 0; i < 3; ++i) far[i] = std::max(far[i], moves[i]);
  };
  for (const Cell end : leg.ends) {
    if (const auto moves = basis.moves_to(end - leg.start)) cover(*moves);
  }
  if (leg.ends.empty()) {
    const Cell first = system.start.cells[0] - leg.start;
    cover(basis.nearly(first));
    cover(basis.nearly(first + (system.terms - 1) * system.along));
  }
  if (far[0] + far[1] + far[2] > kMostSteps) return std::nullopt;
  return point_under({INT64_MAX, INT64_MAX, INT64_MAX}, far);
}

// A shape, and whether the first two moves changed places to put its wall on the side of the columns.
struct Layout {
  Shape shape;
  bool swapped = false;
};

// False if the side cuts routes, and cannot become the layout's wall.
bool add_edge(Layout& layout, const Moves& moves, Cell start, const HalfSpace& side) {
  std::array<Int128, 3> rise{};
  for (size_t i = 0; i < moves.size(); ++i) rise[i] = dot(side.normal, moves[i].step);
  // If every move leads the same way across it, no route between two cells of the board leaves the board.
  if (std::ranges::min(rise) >= 0 || std::ranges::max(rise) <= 0) return true;
  const Int128 room = side.limit - dot(side.normal, start);
  Int128 left = room;
  bool cuts = false;
  for (int i = 0; i < 3 && !cuts; ++i) {
    const int64_t times = rise[i] > 0 ? coordinate(layout.shape.far, i) : 0;
    cuts = times > 0 && left / rise[i] < times;
    if (!cuts) left -= times * rise[i];
  }
  if (!cuts) return true;
  const bool swapped = rise[0] > 0;
  if (moves.size() != 2 || rise[0] != -rise[1] || (layout.shape.wall && layout.swapped != swapped))
    return false;
  layout.swapped = swapped;
  layout.shape.wall =
      std::min(layout.shape.wall.value_or(INT64_MAX), static_cast<int64_t>(room / rise[swapped ? 0 : 1]));
  return true;
}

std::optional<Layout> layout_of(const System& system, const Basis& basis, const Leg& leg) {
  const Board& board = system.board;
  const Moves& moves = system.moves;
  Layout layout;
  Shape& shape = layout.shape;
  shape.targets = static_cast<double>(leg.ends.empty() ? system.terms : leg.ends.size());
  if (!board.is_open(leg.start)) return layout;
  const std::optional<Cell> far = far_corner(system, basis, leg);
  if (!far) return std::nullopt;
  shape.far = *far;
  const auto holds = [&](const HalfSpace& side) { return add_edge(layout, moves, leg.start, side); };
  for (int axis = 0; axis < board.axes; ++axis) {
    Cell unit;
    coordinate(unit, axis) = 1;
    if (!holds({unit, coordinate(board.box.hi, axis)}) || !holds({-unit, -coordinate(board.box.lo, axis)}))
      return std::nullopt;
  }
  if (board.region && !std::ranges::all_of(board.region->cover(1)[0], holds)) return std::nullopt;
  for (const Cell cell : board.closed)
    shape.blockers += point_under(*far, basis.moves_to(cell - leg.start)) ? 1 : 0;
  if (system.ends_absorb) shape.blockers += static_cast<double>(system.end.cells.size());
  for (size_t i = 0; i < moves.size(); ++i) shape.ways[i] = moves[i].ways;
  if (layout.swapped) {
    std::swap(shape.far.row, shape.far.col);
    std::swap(shape.ways[0], shape.ways[1]);
  }
  return layout;
}

// Two axes: drops the points that no route reaches, so that a walled-in end is 0 in any arithmetic at once.
// It keeps the columns that routes can leave each row from; a row with no point fills from its first.
void drop_unreached(std::vector<Point>& points, const Shape& shape) {
  const auto last_col = [&](int64_t row) {
    return std::min(shape.far.col, row + shape.wall.value_or(shape.far.col));
  };
  std::vector<Point> reached;
  std::vector<Span> above{{0, 0}};
  int64_t last_row = -1;
  for (auto point = points.begin(); point != points.end() && !above.empty();) {
    const int64_t row = point->at.row;
    if (row > last_row + 1) above = {{above[0].lo, last_col(row - 1)}};
    std::vector<Span> here;
    auto entry = above.begin();
    // The first column from `col` on at which a route comes down into this row.
    const auto first_entry = [&](int64_t col) {
      while (entry != above.end() && entry->hi < col) ++entry;
      return entry == above.end() ? INT64_MAX : std::max(col, entry->lo);
    };
    int64_t first = first_entry(0);
    for (; point != points.end() && point->at.row == row; ++point) {
      if (point->at.col < first) continue;
      reached.push_back(*point);
      if (!point->blocks) continue;
      if (first < point->at.col) here.push_back({first, point->at.col - 1});
      first = first_entry(point->at.col + 1);
    }
    if (first <= last_col(row)) here.push_back({first, last_col(row)});
    above = std::move(here);
    last_row = row;
  }
  points = std::move(reached);
}

}  // namespace

double Shape::multinomials() const {
  // Of the pairs of scattered points, half lie one under the other; of those on a curve, all.
  return (wall ? 2 : 1) * (blockers + targets + 0.6 * blockers * (blockers / 2 + targets));
}

double Shape::bits() const {
  // A multinomial is one term of the sum that expands (a/n + b/n + c/n)^n = 1.
  double nats = 0;
  for (const int64_t side : {far.row, far.col, far.z}) {
    if (side > 0)
      nats += static_cast<double>(side) *
              std::log1p(static_cast<double>(steps() - side) / static_cast<double>(side));
  }
  return nats * std::numbers::log2e * (1 + 1e-12) + 1;
}

double Shape::weight_bits() const {
  double bits = 0;
  for (int i = 0; i < 3; ++i)
    bits += static_cast<double>(coordinate(far, i)) * std::log2(static_cast<double>(ways[i]));
  return bits;
}

std::optional<Basis> Basis::of(const Moves& moves) {
  if (moves.size() > static_cast<size_t>(moves.axes) || moves.has_rays() || moves.has_guards())
    return std::nullopt;
  // Steps along the axes fill up the basis. No route makes any of them.
  constexpr std::array<Cell, 3> kUnits{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  for (size_t turn = 0; turn < kUnits.size(); ++turn) {
    std::array<Cell, 3> steps;
    for (size_t i = 0; i < 3; ++i) steps[i] = i < moves.size() ? moves[i].step : kUnits[(i + turn) % 3];
    Basis basis;
    for (size_t i = 0; i < 3; ++i) basis.duals_[i] = cross(steps[(i + 1) % 3], steps[(i + 2) % 3]);
    basis.volume_ = dot(basis.duals_[0], steps[0]);
    basis.moves_ = moves.size();
    if (basis.volume_ != 0) return basis;
  }
  return std::nullopt;
}

std::array<Int128, 3> Basis::nearly(Cell offset) const {
  std::array<Int128, 3> moves{};
  for (size_t i = 0; i < moves_; ++i) moves[i] = dot(duals_[i], offset) / volume_;
  return moves;
}

std::optional<std::array<Int128, 3>> Basis::moves_to(Cell offset) const {
  const std::array<Int128, 3> moves = nearly(offset);
  for (size_t i = 0; i < 3; ++i) {
    if (moves[i] < 0 || moves[i] * volume_ != dot(duals_[i], offset)) return std::nullopt;
  }
  return moves;
}

std::optional<Shape> shape_of(const System& system, const Basis& basis, const Leg& leg) {
  const std::optional<Layout> layout = layout_of(system, basis, leg);
  return layout ? std::optional(layout->shape) : std::nullopt;
}

Course course_of(const System& system, const Basis& basis, const Leg& leg) {
  const Board& board = system.board;
  const Layout layout = *layout_of(system, basis, leg);
  Course course{
      layout.shape, {}, std::vector<std::optional<size_t>>(static_cast<size_t>(layout.shape.targets))};
  if (!board.is_open(leg.start)) return course;
  const auto point_of = [&](Cell cell) {
    auto moves = board.on_board(cell) ? basis.moves_to(cell - leg.start) : std::nullopt;
    if (moves && layout.swapped) std::swap((*moves)[0], (*moves)[1]);
    return point_under(course.shape.far, moves);
  };
  const auto target = [&](size_t i) -> std::optional<Cell> {
    const Cell cell =
        leg.ends.empty() ? system.start.cells[0] + static_cast<int64_t>(i) * system.along : leg.ends[i];
    const std::optional<Cell> at = board.is_open(cell) ? point_of(cell) : std::nullopt;
    if (!at || !system.lengths) return at;
    const int64_t steps = at->row + at->col + at->z;
    return steps >= system.lengths->lo && steps <= system.lengths->hi ? at : std::nullopt;
  };
  std::vector<Point>& points = course.points;
  const auto add = [&](const std::optional<Cell>& at, bool blocks) {
    if (at) points.push_back({*at, blocks});
  };
  for (const Cell cell : board.closed) add(point_of(cell), true);
  for (size_t i = 0; system.ends_absorb && i < system.end.cells.size(); ++i)
    add(point_of(system.end.cells[i]), true);
  for (size_t i = 0; i < course.targets.size(); ++i) add(target(i), false);
  std::ranges::sort(points, [](const Point& a, const Point& b) {
    return a.at != b.at ? a.at < b.at : a.blocks && !b.blocks;
  });
  const auto coincide = [](const Point& a, const Point& b) { return a.at == b.at; };
  points.erase(std::unique(points.begin(), points.end(), coincide), points.end());
  if (course.shape.far.z == 0) drop_unreached(points, course.shape);
  for (size_t i = 0; i < course.targets.size(); ++i) {
    const std::optional<Cell> at = target(i);
    const auto found = at ? std::ranges::lower_bound(points, *at, {}, &Point::at) : points.end();
    if (found != points.end() && found->at == *at) course.targets[i] = found - points.begin();
  }
  return course;
}

}  // namespace wc::sparse
