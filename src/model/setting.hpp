// All of a question but its rules: the board, the moves, the ends and what is asked.
// It is validated once, and engines rely on what the comments here promise.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "model/answer.hpp"
#include "model/board.hpp"
#include "model/moves.hpp"

namespace wc {

enum class Task {
  count,
  /// Each cell in turn is the end. The question's own ends matter only if they stop routes.
  arrivals,
  /// Each cell in turn is the start.
  departures,
  traffic,
  /// Term n is the count with exactly n steps, for n below `terms`.
  series_by_steps,
  /// Term n is the arrivals at start + n * along. There is one start, and every such cell is in the box.
  series_along,
  routes,
};

/// What is asked of an expression at the routes' ends, in place of their count.
enum class Statistic { none, by, sum, mean };

inline bool is_atlas(Task task) {
  return task == Task::arrivals || task == Task::departures || task == Task::traffic;
}
inline bool is_series(Task task) { return task == Task::series_by_steps || task == Task::series_along; }

/// Sorts the cells and drops repeats.
void sort_distinct(std::vector<Cell>& cells);

/// A set of cells, open or not. A cell that is named twice is one end.
struct Ends {
  /// Sorted, distinct and inside the box.
  std::vector<Cell> cells{};
  bool any = false;
  bool last_row = false;
  bool last_col = false;
  /// Only on a streamed board of unknown height: the cells that turn out to be marked, or else the corner.
  bool awaits_marks = false;
  /// Only while a Question is made: holds the cells of conditions that are yet to be listed.
  std::optional<Box> within{};
  /// If the cells come from conditions: how to say that.
  std::string spelt{};

  [[nodiscard]] bool is_listed() const { return !any && !within && !last_row && !last_col && !awaits_marks; }
  [[nodiscard]] bool is_single() const { return is_listed() && cells.size() == 1; }
  [[nodiscard]] bool contains(Cell cell, const Box& box) const {
    return any || (last_row && cell.row == box.hi.row) || (last_col && cell.col == box.hi.col) ||
           std::binary_search(cells.begin(), cells.end(), cell);
  }
  /// The least box that holds them all.
  [[nodiscard]] Box bounds(const Box& box) const;
};

/// Which routes to yield. With none of these, all of them, in order.
struct Selection {
  std::optional<int64_t> first{};
  std::optional<Integer> nth{};
  std::optional<int64_t> sample{};
  uint64_t seed = 0;
};

struct Setting {
  Task task = Task::count;
  Statistic statistic = Statistic::none;
  Board board;
  Moves moves;
  /// See `heading_of`: set when the moves cannot cycle.
  std::optional<Cell> heading;
  /// Never empty sets, unless the box is empty.
  Ends start;
  Ends end;
  Arithmetic arithmetic;
  /// Every route that counts stays inside it. It is the board's box, unless that is unbounded.
  /// An atlas has one number for each of its cells.
  Box window;
  /// Sorted. The board lists only the closed cells of the window, but `choices` looks one move further.
  std::vector<Cell> closed_outside;

  Cell along;
  /// How many numbers a series has.
  int64_t terms = 0;
  Selection selection;

  /// If set, an engine may hand over its atlas here instead of keeping it: in order, whole rows at a
  /// time, all finite, from one thread at a time.
  std::function<void(const Numbers&)> sink;
  /// Whether there would be a sink if the user named a file, which is then worth advising.
  bool could_sink = false;

  /// For `series_along`: the least box that holds the cell of every term.
  [[nodiscard]] Box box_of_terms() const {
    return Box::between(start.cells[0], start.cells[0] + (terms - 1) * along);
  }
  /// For `series_along`: the term that ends on the cell, if any.
  [[nodiscard]] std::optional<int64_t> term_at(Cell cell) const;
  /// The size of `Answer::numbers`.
  [[nodiscard]] double numbers() const {
    return is_atlas(task) ? window.volume() : is_series(task) ? static_cast<double>(terms) : 0;
  }
};

/// Throws unless the ends, the closed cells and `via` lie in `box`. A stream's height is known only late.
void check_cells_inside(const Setting& setting, const std::vector<Cell>& via, const Box& box);

}  // namespace wc
