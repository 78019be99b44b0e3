// Counts routes on a grid. Every call may run on any thread, keeps no state, and reports failure as Error.
// A question that cannot fit in `Options::memory` is refused, before it starts where its size is known.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "waycount/align.hpp"
#include "waycount/board.hpp"
#include "waycount/guess.hpp"
#include "waycount/options.hpp"
#include "waycount/values.hpp"

namespace waycount {

/// The cells that a route stands on, both ends included.
using Route = std::vector<Cell>;

/// A count, and what was learnt on the way to it.
struct Result {
  Count count;
  /// The engine that ran.
  std::string method;
  /// With `shortest`, if there is a route: its moves and its length.
  std::optional<std::int64_t> steps;
  std::optional<double> length;
  /// With `cheapest` or `richest`, if there is a route.
  std::optional<std::int64_t> cost;
  /// If the count is infinite: a cycle on one of its routes. The last cell repeats the first.
  Route cycle;
};

/// A count for every cell from `first()` to `last()`: the board's box, or on an unbounded board, a box that
/// holds every route. A constant value, cheap to copy.
class Atlas {
 public:
  [[nodiscard]] Cell first() const;
  [[nodiscard]] Cell last() const;
  /// Throws Error if the cell lies outside.
  [[nodiscard]] Count at(Cell cell) const;
  /// The same as a word, with no allocation. Throws Error too without `mod`, or if the count is infinite.
  [[nodiscard]] std::uint64_t residue(Cell cell) const;

 private:
  struct Parts;
  friend struct Access;
  explicit Atlas(std::shared_ptr<const Parts> parts) : parts_(std::move(parts)) {}
  std::shared_ptr<const Parts> parts_;
};

/// The number of routes from the start to the end. Forward moves take O(cells * moves) additions, and keep
/// only the rows that the moves reach back to. Rules multiply both by the values of their counters, and
/// `simple` is exponential in the board's shorter side.
Count count(const Board& board, const Options& options = {});
Result solve(const Board& board, const Options& options = {});

/// For each value that `Options::by` has at the end of some route, the count of those routes.
using Distribution = std::map<std::int64_t, Count>;
Distribution distribution(const Board& board, const Options& options);
/// One for each term of a series by `steps` or `along` a line.
std::vector<Distribution> distributions(const Board& board, const Options& options);

/// Arrivals, departures or traffic, as `Options::of` says. It keeps one number a cell.
Atlas atlas(const Board& board, const Options& options = {});

/// The counts for 0 to `steps` moves, or for `terms` cells `along` a line, from one pass.
std::vector<Count> series(const Board& board, const Options& options);

/// One count for each n from `first` to `last`, on the board that `board_for` gives. Expressions may use n,
/// as in `accept = {"t = 2*n"}`.
std::vector<Count> series(std::int64_t first, std::int64_t last,
                          const std::function<Board(std::int64_t n)>& board_for, const Options& options = {});

/// Calls `visit` on the selected routes, or on all in order, until it returns false.
void routes(const Board& board, const Options& options, const std::function<bool(const Route&)>& visit);

}  // namespace waycount
