#include "engines/sweep/frame.hpp"

#include "base/sorted.hpp"
#include "model/region.hpp"

namespace wc::sweep {
namespace {

// Beyond this many cells a slanted frame's places could overflow.
constexpr double kMostSlantedCells = 0x1p40;
constexpr std::string_view kPlanes = "the planes of the board";
constexpr int64_t kMostPackedPlanes = int64_t{1} << 30;

// Turns each normal so that the moves that the earlier ones leave level rise along it. False if they go both
// ways.
bool orient(std::span<Cell> normals, const Moves& moves) {
  std::array<int64_t, 3> signs{};
  for (const Move& move : moves) {
    const size_t rank =
        std::ranges::find_if(normals, [&](Cell normal) { return dot(normal, move.step) != 0; }) -
        normals.begin();
    if (rank == normals.size()) return false;
    const int64_t sign = dot(normals[rank], move.step) > 0 ? 1 : -1;
    if (std::exchange(signs[rank], sign) == -sign) return false;
  }
  for (size_t rank = 0; rank < normals.size(); ++rank) normals[rank] = (signs[rank] | 1) * normals[rank];
  return true;
}

Span span_along(const Box& box, Cell normal, Cell from) {
  return {static_cast<int64_t>(-highest_along(box, -normal) - dot(normal, from)),
          static_cast<int64_t>(highest_along(box, normal) - dot(normal, from))};
}

int64_t floor_quotient(int64_t a, int64_t b) { return a / b - (a % b < 0 ? 1 : 0); }

// The numbers n for which first + n * step lies in the span.
Span multiples_within(Span span, int64_t first, int64_t step) {
  if (step == 0) return span.contains(first) ? Span{0, kFar} : Span{};
  span = step > 0 ? moved(span, -first) : Span{first - span.hi, first - span.lo};
  if (std::abs(step) == 1) return span;
  return {-floor_quotient(-span.lo, std::abs(step)), floor_quotient(span.hi, std::abs(step))};
}

}  // namespace

std::optional<Frame> Frame::flat(const Box& box, const Moves& moves, bool transposed, int64_t slant) {
  std::array<Cell, 2> normals{transposed ? Cell{slant, 1} : Cell{1, slant},
                              transposed ? Cell{1, 0} : Cell{0, 1}};
  if ((slant != 0 && box.volume() > kMostSlantedCells) || !orient(normals, moves)) return {};
  const auto [row_normal, col_normal] = normals;
  const int64_t determinant = row_normal.row * col_normal.col - row_normal.col * col_normal.row;
  const Span rows = span_along(box, row_normal, box.lo);
  const Span cols = span_along(box, col_normal, box.lo);
  Frame frame;
  frame.box_ = box;
  frame.row_normal_ = row_normal;
  frame.col_normal_ = col_normal;
  frame.down_ = determinant * Cell{col_normal.col, -col_normal.row};
  frame.across_ = determinant * Cell{-row_normal.col, row_normal.row};
  frame.origin_ = box.lo + rows.lo * frame.down_ + cols.lo * frame.across_;
  frame.rows_ = rows.size();
  frame.cols_ = cols.size();
  return frame;
}

std::optional<Frame> Frame::solid(const Board& board, const Box& box, const Moves& moves,
                                  const AxisOrder& order, Context& context) {
  std::array<Cell, 3> axes{cell_in_order(order, 1, 0, 0), cell_in_order(order, 0, 1, 0),
                           cell_in_order(order, 0, 0, 1)};
  if (!orient(axes, moves)) return {};
  Frame frame;
  frame.box_ = box;
  frame.deeper_ = axes[0];
  frame.down_ = axes[1];
  frame.across_ = frame.col_normal_ = axes[2];
  frame.origin_ = box.lo;
  for (const Cell axis : axes) frame.origin_ = frame.origin_ + span_along(box, axis, box.lo).lo * axis;
  const int64_t lines = box.span(order[1]).size();
  frame.rows_per_plane_ = lines;
  for (const Move& move : moves) {
    if (box.fits(move.step))
      frame.rows_per_plane_ =
          std::max(frame.rows_per_plane_, lines + std::abs(coordinate(move.step, order[1])));
  }
  const auto stack = std::make_shared<Stack>();
  if (board.region) frame.pack_planes(board, moves, order, *stack, context);
  const Int128 rows = Int128{box.span(order[0]).size() - 1} * frame.rows_per_plane_ + lines;
  if (rows > kFar) return {};
  frame.row_normal_ = frame.rows_per_plane_ * frame.deeper_ + frame.down_;
  frame.rows_ = static_cast<int64_t>(rows);
  frame.cols_ = box.span(order[2]).size();
  for (const Cell cell : board.closed) {
    if (box.contains(cell) && board.on_board(cell)) stack->closed.push_back(frame.to_frame(cell));
  }
  std::ranges::sort(stack->closed);
  frame.stack_ = stack;
  return frame;
}

// The least stride at which the lines of each plane, and those one move from any line, keep clear of the
// next.
void Frame::pack_planes(const Board& board, const Moves& moves, const AxisOrder& order, Stack& stack,
                        Context& context) {
  const int64_t planes = box_.span(order[0]).size();
  const Slices slices(board, box_, order);
  const auto lines_of = [&](int64_t plane) {
    const Span own = plane < 0 || plane >= planes
                         ? Span{}
                         : slices.lines_in(coordinate(origin_ + plane * deeper_, order[0]));
    return own.empty() ? Span{}
                       : multiples_within(own, coordinate(origin_, order[1]), coordinate(down_, order[1]));
  };
  // On a thick board the blank rows cost less than this look at every plane.
  if (planes > kMostPackedPlanes || 4 * lines_of(planes / 2).size() > box_.span(order[1]).size()) return;
  int64_t stride = 1;
  int64_t farthest = 0;
  std::vector<Cell> steps;
  for (const Move& move : moves) {
    if (!box_.fits(move.step)) continue;
    steps.push_back(
        {static_cast<int64_t>(dot(deeper_, move.step)), static_cast<int64_t>(dot(down_, move.step))});
    stride = std::max(stride, 1 - steps.back().col);
    farthest = std::max(farthest, steps.back().row);
  }
  // The planes within a move of the present one, in a ring.
  const int64_t near = 2 * farthest + 1;
  const Lease lease = context.reserve(static_cast<double>(near) * sizeof(Span), kPlanes);
  std::vector<Span> ring(near);
  const auto lines_in = [&](int64_t plane) -> Span& { return ring[(plane + near) % near]; };
  Pulse pulse(context);
  Span last;
  for (int64_t plane = -farthest, last_plane = 0; plane < planes + farthest;
       ++plane, pulse(8 + std::ssize(steps))) {
    lines_in(plane + farthest) = lines_of(plane + farthest);
    Span touched = lines_in(plane);
    for (const Cell step : steps) {
      touched = hull(touched, moved(lines_in(plane + step.row), -step.col));
      touched = hull(touched, moved(lines_in(plane - step.row), step.col));
    }
    if (touched.empty()) continue;
    if (!last.empty()) stride = std::max(stride, (last.hi - touched.lo) / (plane - last_plane) + 1);
    last = touched;
    last_plane = plane;
  }
  if (stride >= rows_per_plane_) return;
  rows_per_plane_ = stride;
  std::vector<PlaneRun>& runs = stack.runs;
  for (int64_t plane = 0; plane < planes; ++plane, pulse(8)) {
    const Span lines = lines_of(plane);
    if (lines.empty()) continue;
    const int64_t row = plane * stride + lines.hi;
    if (PlaneRun* run = runs.empty() ? nullptr : &runs.back();
        run != nullptr && run->last_plane == plane - 1 &&
        (run->planes == 1 || run->rows_apart == row - run->last_row)) {
      *run = {row, plane, run->planes + 1, row - run->last_row};
      continue;
    }
    if (runs.size() == runs.capacity())
      context.resize(stack.lease, 3.0 * sizeof(PlaneRun) * static_cast<double>(runs.size() + 1), kPlanes);
    runs.push_back({row, plane});
  }
  // On a board with no cell, any plane will do.
  if (runs.empty()) runs.emplace_back();
}

Frame Frame::reversed() const {
  Frame back = *this;
  back.down_ = -down_;
  back.across_ = -across_;
  back.deeper_ = -deeper_;
  back.row_normal_ = -row_normal_;
  back.col_normal_ = -col_normal_;
  back.origin_ = is_solid() ? box_.hi - (origin_ - box_.lo) : to_board({rows_ - 1, cols_ - 1});
  back.is_reversed_ = !is_reversed_;
  return back;
}

Cell Frame::to_board(Cell place) const {
  if (!is_solid()) return origin_ + place.row * down_ + place.col * across_;
  int64_t plane = place.row / rows_per_plane_;
  if (const std::vector<PlaneRun>& runs = stack_->runs; !runs.empty()) {
    const int64_t row = is_reversed_ ? rows_ - 1 - place.row : place.row;
    const PlaneRun& run =
        *std::min(std::ranges::lower_bound(runs, row, {}, &PlaneRun::last_row), runs.end() - 1);
    plane = run.last_plane - std::clamp<int64_t>((run.last_row - row) / run.rows_apart, 0, run.planes - 1);
    if (is_reversed_) plane = span_along(box_, deeper_, origin_).hi - plane;
  }
  return origin_ + plane * deeper_ + (place.row - plane * rows_per_plane_) * down_ + place.col * across_;
}

Box Frame::bounds(const Box& part) const {
  const Span rows = span_along(part, row_normal_, origin_);
  const Span cols = span_along(part, col_normal_, origin_);
  return {{rows.lo, cols.lo}, {rows.hi, cols.hi}};
}

bool Frame::has_holes(const Board& board) const {
  return board.is_shaped() && (!(keeps_rows() || is_solid()) || (board.region && !board.region->is_convex()));
}

Span Frame::row_span(const Board& board, int64_t row) const {
  Span cols{0, cols_ - 1};
  if (!has_spans(board)) return cols;
  const Cell first = to_board({row, 0});
  for (int axis = 0; axis < 3 && !cols.empty(); ++axis) {
    const int64_t step = coordinate(across_, axis);
    Span within = box_.span(axis);
    if (step != 0 && keeps_rows()) within = overlap(within, board.row_span(first.row));
    if (step != 0 && is_solid() && board.region) within = board.region->extent(first, axis, within);
    cols = within.empty() ? Span{} : overlap(cols, multiples_within(within, coordinate(first, axis), step));
  }
  return cols.empty() ? Span{} : cols;
}

std::vector<int64_t> Frame::closed_in(int64_t row) const {
  std::vector<int64_t> cols;
  for (const Cell place : items_with(stack_->closed, &Cell::row, is_reversed_ ? rows_ - 1 - row : row))
    cols.push_back(is_reversed_ ? cols_ - 1 - place.col : place.col);
  return cols;
}

}  // namespace wc::sweep
