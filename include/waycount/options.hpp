// Everything about a question but its board. The names are those of the command line.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "waycount/values.hpp"

namespace waycount {

/// Whole sets of cells that can be named as ends.
enum class Cells { any, last_row, last_col, first_row, first_col };
using End = std::variant<Cell, Cells>;

/// What an atlas holds for each cell.
enum class Of { arrivals, departures, traffic };

struct Options {
  /// Presets, jumps `dr,dc`, ranges `1..3,-W..W` and rays `dr,dc*`, each with an optional name `U=` and
  /// multiplicity `:k`.
  std::string moves = "right-down";

  /// Empty means the drawn `S` and `E`, or else the first and the last cell.
  std::vector<End> start{};
  std::vector<End> end{};
  bool stop_at_end = false;

  // Rules. With none, every walk counts.
  std::optional<std::int64_t> steps{};
  std::optional<std::int64_t> max_steps{};
  bool simple = false;
  bool hamiltonian = false;
  std::optional<std::int64_t> budget{};
  std::optional<std::int64_t> total{};
  std::optional<std::int64_t> total_mod{};
  std::optional<std::int64_t> breaks{};
  std::optional<std::int64_t> max_turns{};
  std::vector<Cell> via{};
  bool shortest = false;
  bool cheapest = false;
  bool richest = false;

  // For `atlas`.
  Of of = Of::arrivals;

  // For `series`: the routes to start + n * along, for n below `terms`.
  std::optional<Cell> along{};
  std::optional<std::int64_t> terms{};

  // For `routes`: at most one of `first`, `nth` and `sample`.
  std::optional<std::int64_t> first{};
  std::optional<Integer> nth{};
  std::optional<std::int64_t> sample{};
  std::optional<Integer> seed{};

  // Arithmetic: exact unless one of these is set. 1 <= mod <= 2^64.
  std::optional<Integer> mod{};
  bool approx = false;

  /// Forces an engine by name.
  std::string method{};
  /// Computes again by another method, and throws if the two differ.
  bool verify = false;
  /// Default: the cores this process may use.
  std::optional<std::int64_t> threads{};
  /// In bytes. Default: most of what this process may use.
  std::optional<std::int64_t> memory{};
  /// In seconds.
  std::optional<double> timeout{};
  /// Called on the calling thread, up to 20 times a second, with the share of the work that is done
  /// (0 while unknown). Returning false cancels the call.
  std::function<bool(double done)> progress{};

  // Rules of your own, as expressions. `avoid` holds patterns of moves.
  std::vector<std::string> let{};
  std::vector<std::string> allow{};
  std::vector<std::string> avoid{};
  std::vector<std::string> accept{};
  std::string move_cost{};
  /// More starts and ends: conditions like "v = 0", or cells like "H-1,0".
  std::vector<std::string> start_where{};
  std::vector<std::string> end_where{};

  /// Each move multiplies the route's weight by this expression, and every count becomes a sum of weights.
  std::string weight{};
  /// At most one statistic, as an expression at the route's end. `by` is for `distribution` and
  /// `distributions`.
  std::string by{};
  std::string sum{};
  std::string mean{};

  /// Counts closed routes of three cells or more that repeat no cell, whatever their first cell and
  /// direction.
  bool cycles = false;
  /// For `count` and `series`: a file that keeps the finished residues and terms, so that a later call skips
  /// them.
  std::string journal{};
};

}  // namespace waycount
