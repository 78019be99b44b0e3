// Moves like 1,2 2,-1 -1,2 cannot cycle, yet go both ways along each axis, so no order of rows or columns
// fills them. Sliding row r by k r columns turns the move dr,dc into dr,dc + k dr, and keeps every route.
// For a suitable k no move loses a column, and the sweeps apply. Sliding the columns is the same, transposed.
#include "model/heading.hpp"
#include "plan/restate.hpp"

namespace wc::plan {
namespace {

constexpr int64_t kSteepestSlide = 8;
// Beyond this many bits the slid board is no gain, and sizes are safe from overflow below it.
constexpr double kMostSlidCells = 0x1p40;

struct Shear {
  Box window;
  bool transposed = false;
  int64_t slide = 0;

  [[nodiscard]] Cell of_step(Cell step) const {
    if (transposed) std::swap(step.row, step.col);
    return {step.row, step.col + slide * step.row};
  }
  [[nodiscard]] int64_t rows() const { return transposed ? window.cols() : window.rows(); }
  [[nodiscard]] int64_t own_cols() const { return transposed ? window.rows() : window.cols(); }
  [[nodiscard]] int64_t cols() const { return own_cols() + std::abs(slide) * (rows() - 1); }
  [[nodiscard]] double cells() const { return static_cast<double>(rows()) * static_cast<double>(cols()); }
  [[nodiscard]] Cell of_cell(Cell cell) const {
    return of_step(cell - window.lo) + Cell{0, slide < 0 ? -slide * (rows() - 1) : 0};
  }
};

// Whether the moves that change column all go one way, and so do the others.
bool runs_by_columns(const Moves& moves, const Shear& shear) {
  unsigned ways = 0;
  for (const Move& move : moves) {
    const Cell step = shear.of_step(move.step);
    ways |= step.col > 0 ? 1 : step.col < 0 ? 2 : step.row > 0 ? 4 : 8;
  }
  return (ways & 3) != 3 && (ways & 12) != 12;
}

std::optional<Shear> shear_for(const Question& question) {
  const Task task = question.task;
  const auto is_too_long = [](const Move& move) {
    return std::abs(move.step.row) + std::abs(move.step.col) > kLongestMove / kSteepestSlide;
  };
  if (!question.heading || question.board.axes != 2 || question.window != question.board.box ||
      !question.rules.only(kStopAtEnd) || (task != Task::count && !is_atlas(task)) ||
      question.window.volume() > kMostSlidCells || std::ranges::any_of(question.moves, is_too_long)) {
    return {};
  }
  std::optional<Shear> best;
  for (const bool transposed : {false, true}) {
    if (runs_by_columns(question.moves, {question.window, transposed})) return {};
    for (int64_t slide = -kSteepestSlide; slide <= kSteepestSlide; ++slide) {
      const Shear shear{question.window, transposed, slide};
      if (shear.cells() < (best ? best->cells() : kMostSlidCells) && runs_by_columns(question.moves, shear))
        best = shear;
    }
  }
  return best;
}

Ends slid_ends(const Ends& ends, const Shear& shear) {
  if (ends.any) return {.any = true};
  Ends slid;
  const auto add = [&](Cell cell) { slid.cells.push_back(shear.of_cell(cell)); };
  std::ranges::for_each(ends.cells, add);
  const auto [lo, hi] = shear.window;
  if (ends.last_row) for_each_cell({{hi.row, lo.col}, hi}, add);
  if (ends.last_col) for_each_cell({{lo.row, hi.col}, hi}, add);
  sort_distinct(slid.cells);
  return slid;
}

// With no drawing yet, and with ends anywhere.
Question slid_outline(const Question& question, const Shear& shear) {
  Question slid{.task = question.task,
                .board = Board::open(shear.rows(), shear.cols()),
                .moves = question.moves,
                .heading = {},
                .start = {.any = true},
                .end = {.any = true},
                .rules = {},
                .arithmetic = question.arithmetic,
                .window = Box::of_size(shear.rows(), shear.cols()),
                .along = {},
                .selection = {},
                .sink = {}};
  for (Move& move : slid.moves.list) move.step = shear.of_step(move.step);
  slid.heading = heading_of(slid.moves);
  return slid;
}

Board slid_board(const Board& board, const Shear& shear, Context& context) {
  const Lease lease = context.reserve(BitGrid::bytes_for(shear.rows(), shear.cols()), "the slid board");
  BitGrid grid(0, shear.cols());
  grid.reserve_rows(shear.rows());
  // Row by row, because clearing gigabytes takes seconds.
  for (Pulse pulse(context); grid.rows() < shear.rows(); pulse(grid.stride()))
    grid.resize_rows(grid.rows() + 1);
  const Box& window = shear.window;
  if (!shear.transposed) {
    for (int64_t r = 0; r < grid.rows(); ++r, context.poll()) {
      const int64_t first = window.lo.col - shear.of_cell(window.lo + Cell{r, 0}).col;
      board.open_bits(window.lo.row + r, {first, first + grid.cols() - 1}, grid.row(r));
    }
    return Board::from_drawing(std::move(grid));
  }
  BitGrid line(1, window.cols());
  for (int64_t row = window.lo.row; row <= window.hi.row; ++row, context.poll()) {
    board.open_bits(row, window.span(1), line.row(0));
    for (int64_t c = 0; c < window.cols(); ++c) {
      const Cell to = shear.of_cell({row, window.lo.col + c});
      grid.set_open(to.row, to.col, line.is_open(0, c));
    }
  }
  return Board::from_drawing(std::move(grid));
}

Numbers slid_back(Numbers slid, const Question& question, const Shear& shear, Context& context) {
  const Lease lease = context.reserve(
      (question.numbers() + shear.cells()) * Numbers::bytes_each(question.arithmetic), "the answer");
  Numbers numbers = Numbers::zeros(question.arithmetic, question.window.cells());
  const auto move_all = [&]<class List>(List& to) {
    List& from = std::get<List>(slid.values);
    Pulse pulse(context);
    size_t next = 0;
    for_each_cell(question.window, [&](Cell cell) {
      const Cell at = shear.of_cell(cell);
      to[next++] = std::move(from[at.row * shear.cols() + at.col]);
      pulse();
    });
  };
  std::visit(move_all, numbers.values);
  return numbers;
}

std::optional<Estimate> assess_shear(const Question& question, const Context& context) {
  const std::optional<Shear> shear = shear_for(question);
  if (!shear) return {};
  std::optional<Estimate> estimate = estimate_through_planner(slid_outline(question, *shear), 1, context);
  if (!estimate) return {};
  const double bits = BitGrid::bytes_for(shear->rows(), shear->cols());
  const double answer = question.numbers() * Numbers::bytes_each(question.arithmetic);
  const double edges = question.end.is_listed()
                           ? 0
                           : 8.0 * sizeof(Cell) * static_cast<double>(shear->rows() + shear->own_cols());
  estimate->seconds +=
      bits * 1e-9 + (question.numbers() + (shear->transposed ? question.window.volume() : 0)) * 2e-9;
  estimate->bytes += bits + answer + edges;
  *estimate->least_bytes += bits + answer;
  return estimate;
}

Answer run_shear(const Question& question, Context& context) {
  const Shear shear = *shear_for(question);
  Question slid = slid_outline(question, shear);
  slid.board = slid_board(question.board, shear, context);
  slid.start = slid_ends(question.start, shear);
  slid.end = slid_ends(question.end, shear);
  slid.rules.stop_at_end = question.rules.stop_at_end;
  Answer answer = solve(slid, context);
  if (is_atlas(question.task))
    answer.numbers = slid_back(std::move(answer.numbers), question, shear, context);
  return answer;
}

}  // namespace

const Engine kShear{.name = "shear",
                    .scope =
                        "count and atlas for moves that cannot cycle but go both ways along each axis, with "
                        "no rule but --stop-at-end",
                    .idea =
                        "It slides each row sideways until no move leads to an earlier column, and a method "
                        "for forward moves counts on that board.",
                    .assess = assess_shear,
                    .run = run_shear};

}  // namespace wc::plan
