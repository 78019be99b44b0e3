// A question, validated once. Engines rely on what the comments here promise.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "model/answer.hpp"
#include "model/board.hpp"
#include "model/moves.hpp"
#include "waycount/options.hpp"

namespace wc {

using waycount::Options;

enum class Task {
  count,
  /// Each cell in turn is the end. The question's own ends matter only under `stop_at_end`.
  arrivals,
  /// Each cell in turn is the start.
  departures,
  traffic,
  /// Term n is the count with exactly n steps, for n up to `rules.steps`.
  series_by_steps,
  /// Term n is the arrivals at start + n * along. There is one start, and every such cell is in the box.
  series_along,
  routes,
};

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

  [[nodiscard]] bool is_listed() const { return !any && !last_row && !last_col && !awaits_marks; }
  [[nodiscard]] bool is_single() const { return is_listed() && cells.size() == 1; }
  [[nodiscard]] bool contains(Cell cell, const Box& box) const {
    return any || (last_row && cell.row == box.hi.row) || (last_col && cell.col == box.hi.col) ||
           std::binary_search(cells.begin(), cells.end(), cell);
  }
  /// The least box that holds them all.
  [[nodiscard]] Box bounds(const Box& box) const;
};

/// The rules that are in force, as bits: an engine lists those it carries and declines the rest.
enum Rule : unsigned {
  kStopAtEnd = 1U << 0,
  kSteps = 1U << 1,
  kSimple = 1U << 2,
  kHamiltonian = 1U << 3,
  kBudget = 1U << 4,
  kTotal = 1U << 5,
  kTotalMod = 1U << 6,
  kBreaks = 1U << 7,
  kMaxTurns = 1U << 8,
  kVia = 1U << 9,
  kShortest = 1U << 10,
  kCheapest = 1U << 11,
  kRichest = 1U << 12,
};

inline constexpr size_t kMostVia = 30;

struct Rules {
  /// No move leaves an end, even when it is the start.
  bool stop_at_end = false;
  std::optional<int64_t> steps{};
  /// `steps` is a limit, not a target.
  bool at_most = false;
  /// Set with `hamiltonian` too. Alone, it is dropped when the moves cannot cycle.
  bool simple = false;
  bool hamiltonian = false;
  /// The cost rules come with `board.costs`.
  std::optional<int64_t> budget{};
  /// Unset under `total_mod`, which uses `remainder`.
  std::optional<int64_t> total{};
  std::optional<int64_t> total_mod{};
  int64_t remainder = 0;
  /// A start or an end on a closed cell takes a break too. A ray may land on a closed cell, never cross one.
  int64_t breaks = 0;
  /// Moves that point the same way have one direction, and 0,0 keeps the last.
  std::optional<int64_t> max_turns{};
  /// Sorted, distinct and inside the box. A route visits only the cells that it stands on.
  std::vector<Cell> via{};
  /// At most one of these three. In an atlas of arrivals or departures, or in a series, each number is
  /// of its own best routes.
  bool shortest = false;
  bool cheapest = false;
  bool richest = false;

  [[nodiscard]] unsigned in_force() const;
  /// Whether no other rule is in force, as in `only(kSteps | kStopAtEnd)`.
  [[nodiscard]] bool only(unsigned carried) const { return (in_force() & ~carried) == 0; }
};

/// Which routes to yield. With none of these, all of them, in order.
struct Selection {
  std::optional<int64_t> first{};
  std::optional<Integer> nth{};
  std::optional<int64_t> sample{};
  uint64_t seed = 0;
};

struct Question {
  Task task = Task::count;
  Board board;
  Moves moves;
  /// See `heading_of`: set when the moves cannot cycle.
  std::optional<Cell> heading;
  /// Never empty sets, unless the box is empty.
  Ends start;
  Ends end;
  Rules rules;
  Arithmetic arithmetic;
  /// Every route that counts stays inside it. It is the board's box, unless that is unbounded.
  /// An atlas has one number for each of its cells.
  Box window;

  Cell along;
  /// How many numbers a series has.
  int64_t terms = 0;
  Selection selection;

  /// If set, an engine may hand over its atlas here instead of keeping it: in order, whole rows at a
  /// time, all finite, from one thread at a time.
  std::function<void(const Numbers&)> sink;

  /// For `series_along`: the least box that holds the cell of every term.
  [[nodiscard]] Box box_of_terms() const {
    return Box::between(start.cells[0], start.cells[0] + (terms - 1) * along);
  }
  /// The size of `Answer::numbers`.
  [[nodiscard]] double numbers() const {
    return is_atlas(task) ? window.volume() : is_series(task) ? static_cast<double>(terms) : 0;
  }
};

enum class Verb { count, atlas, series, routes };

/// Checks the options against the board and each other, and fills in the defaults.
Question make_question(Verb verb, Board board, const Options& options);
Arithmetic arithmetic_of(const Options& options);
Selection selection_of(const Options& options);
Control control_of(const Options& options);

/// Throws unless every cell that the question names lies in `box`. A stream's height is known only late.
void check_cells_inside(const Question& question, const Box& box);

}  // namespace wc
