#include "model/ends.hpp"

#include <bit>

#include "base/words.hpp"
#include "model/condition.hpp"
#include "model/reach.hpp"
#include "model/window.hpp"

namespace wc {
namespace {

using waycount::Cells;

// On a smaller box, testing each cell is quicker than a linear program.
constexpr double kCellsWorthBounding = 1 << 16;
// Testing this many cells takes a minute or two.
constexpr double kMostCellsTested = 0x1p33;

class EndsReader {
 public:
  EndsReader(const Board& board, std::string_view flag, std::vector<Region>& conditions)
      : board_(board), flag_(flag), conditions_(conditions) {}

  Ends read(const std::vector<waycount::End>& named, const std::vector<std::string>& texts) {
    for (const waycount::End& end : named) {
      const Cell* cell = std::get_if<Cell>(&end);
      cell != nullptr ? ends_.cells.push_back(*cell) : add_set(std::get<Cells>(end));
    }
    for (const std::string& text : texts) add_text(text);
    sort_distinct(ends_.cells);
    if (ends_.any) conditions_.clear();
    if (conditions_.empty()) return std::move(ends_);
    if (!ends_.cells.empty())
      words_.insert(words_.begin(), board_.name_cells(ends_.cells, " or ", "one of "));
    ends_.spelt = joined(words_, " or ");
    Ends corners;
    for (const Region& region : conditions_) {
      const Box box =
          board_.box.volume() > kCellsWorthBounding ? bounds_of(region, board_.box, board_.axes) : board_.box;
      if (!box.empty()) corners.cells.insert(corners.cells.end(), {box.lo, box.hi});
    }
    ends_.within = corners.cells.empty() ? Box{{}, {}} : corners.bounds(board_.box);
    return std::move(ends_);
  }

 private:
  void add_set(Cells set) {
    ends_.any = ends_.any || set == Cells::any;
    if (set == Cells::any) return;
    const bool is_row = set == Cells::first_row || set == Cells::last_row;
    const bool is_last = set == Cells::last_row || set == Cells::last_col;
    if (board_.unbounded) {
      bad_input("an unbounded board has no {} row or column; give {} a cell, a condition or any",
                is_last ? "last" : "first", flag_);
    }
    words_.push_back(fmt::format("the {} {}", is_last ? "last" : "first", is_row ? "row" : "column"));
    if (is_last && flag_ == "--to") {
      (is_row ? ends_.last_row : ends_.last_col) = true;
      return;
    }
    const Cell normal = is_row ? Cell{1, 0} : Cell{0, 1};
    const Int128 edge = dot(normal, is_last ? board_.box.hi : board_.box.lo);
    conditions_.emplace_back(Region::Clause{.sides = {{normal, edge}, {-normal, -edge}}});
  }

  void add_text(const std::string& text) {
    expr::Node node = parse_list(flag_, text, board_.scope());
    if (node.op == expr::Op::tuple) return add_cell(node);
    // A condition may be constant for one n, like "n > 3".
    if (node.reads == 0 && text.find_first_of("<=>") == std::string::npos)
      node.reject("expected a cell like 3,4, or a condition on the cell like r = 0");
    words_.push_back("a cell where " + text);
    conditions_.push_back(region_of(std::move(node), board_.values));
  }

  void add_cell(const expr::Node& tuple) {
    if (std::ssize(tuple.args) != board_.axes)
      tuple.reject(
          fmt::format("this cell has {} axes, but the board has {}", tuple.args.size(), board_.axes));
    Cell cell;
    for (int axis = 0; axis < board_.axes; ++axis) {
      const expr::Node& part = tuple.args[axis];
      if (!part.is_constant() || !Span{-kFar, kFar}.contains(part.number))
        part.reject("a cell takes integers up to 10^18, and H, W and n; join conditions with `and`");
      coordinate(cell, axis) = part.number;
    }
    ends_.cells.push_back(cell - board_.shown({}));
  }

  const Board& board_;
  std::string_view flag_;
  std::vector<Region>& conditions_;
  Ends ends_;
  std::vector<std::string> words_;
};

Ends default_ends(const Board& board, const std::vector<Cell>& marked, Cell corner) {
  if (board.stream && !board.stream->rows()) return {.awaits_marks = true};
  if (!marked.empty() || board.box.empty()) return {.cells = marked};
  return {.cells = {corner}};
}

// Appends the region's cells in a box. Says whether the condition may give a fault on one of them.
bool list_cells(const Region& region, const Box& box, std::vector<Cell>& cells, std::string_view flag,
                Context& context) {
  constexpr int64_t kCellsAtOnce = 1 << 12;
  const Sieve* const sieve = region.sieve();
  const double lines = static_cast<double>(box.rows()) * static_cast<double>(box.depth());
  if ((sieve != nullptr ? box.volume() : lines) > kMostCellsTested)
    over_limit("{}: the condition would be tested on {:.3g} cells; name the cells, or add bounds on r and c",
               flag, box.volume());
  const std::string what = fmt::format("the cells of {}", flag);
  Lease lease;
  Pulse pulse(context);
  bool has_fault = false;
  std::array<uint64_t, kCellsAtOnce / 64> kept{};
  for_each_cell(box.empty() ? box : Box{box.lo, {box.hi.row, box.lo.col, box.hi.z}}, [&](Cell line) {
    pulse();
    for (Span run, rest = box.span(1);
         !rest.empty() && !(run = region.first_linear_run(line, 1, rest)).empty(); rest.lo = run.hi + 1) {
      // The list is copied as the question is planned.
      const auto make_room = [&](int64_t more) {
        context.resize(lease,
                       4.0 * sizeof(Cell) * (static_cast<double>(cells.size()) + static_cast<double>(more)),
                       what);
      };
      if (sieve == nullptr) make_room(run.size());
      for (line.col = run.lo; line.col <= run.hi; line.col += kCellsAtOnce) {
        const int64_t count = std::min(run.hi + 1 - line.col, kCellsAtOnce);
        if (sieve != nullptr) has_fault = sieve->sift(line, count, kept.data()) || has_fault;
        for (int64_t i = 0; i < count; ++i) {
          if (sieve == nullptr || (kept[i / 64] >> i % 64 & 1) != 0) cells.push_back(line + Cell{0, i});
        }
        if (sieve != nullptr) make_room(0);
        pulse(count);
      }
    }
  });
  return has_fault;
}

void report_faulty_start(const Question& question, const Region& region) {
  const Board& board = question.board;
  for (const Cell cell : question.start.cells) {
    const bool can_stand = question.rules.breaks > 0 ? board.on_board(cell) : board.is_open(cell);
    if (can_stand && region.contains(cell) && expr::is_fault(region.sieve()->test(cell)))
      report_fault(region.sieve()->condition(), {.values = board.values.get(), .cell = cell},
                   "at " + board.name(cell));
  }
}

}  // namespace

EndConditions set_ends(Question& question, const Options& options) {
  const Board& board = question.board;
  EndConditions conditions;
  question.start =
      options.start.empty() && options.start_where.empty()
          ? default_ends(board, board.marks.starts, Cell{})
          : EndsReader(board, "--from", conditions.start).read(options.start, options.start_where);
  if (options.end.empty() && options.end_where.empty()) {
    question.end = board.unbounded ? Ends{.any = true} : default_ends(board, board.marks.ends, board.box.hi);
  } else {
    question.end = EndsReader(board, "--to", conditions.end).read(options.end, options.end_where);
  }
  return conditions;
}

void list_ends(Question& question, const EndConditions& conditions, OwnRules& own, Context& context) {
  if (conditions.start.empty() && conditions.end.empty()) return;
  const Box reach = question.window.empty() ? Box{} : reach_of(question, question.rules.steps);
  for (const bool starts : {true, false}) {
    Ends& ends = starts ? question.start : question.end;
    if (!ends.within) continue;
    // A picture marks them all.
    const Box box = overlap(*ends.within, is_atlas(question.task) ? question.window : reach);
    ends.within.reset();
    for (const Region& region : starts ? conditions.start : conditions.end) {
      if (!list_cells(region, box, ends.cells, starts ? "--from" : "--to", context)) continue;
      if (starts) report_faulty_start(question, region);
      if (!starts)
        own.accept.insert(own.accept.begin(), combined(expr::Op::check, {region.sieve()->condition()}));
    }
    sort_distinct(ends.cells);
    if (!ends.cells.empty() || !ends.is_listed() || question.window.empty()) continue;
    // Engines count on a start and an end, so they get one, and a rule that no route passes.
    ends.cells = {question.window.lo};
    if (!starts) question.rules.stop_at_end = false;
    const bool matters = starts ? question.task != Task::departures
                                : question.task != Task::arrivals && question.task != Task::series_along;
    if (!matters) continue;
    // With no start, no expression is ever evaluated, so none may report a fault.
    if (starts)
      own = {.move_cost = own.move_cost ? std::optional(expr::constant(0)) : std::nullopt,
             .end_value = own.has_measures() ? std::optional(expr::constant(0)) : std::nullopt};
    own.accept.insert(own.accept.begin(), expr::constant(0));
  }
}

}  // namespace wc
