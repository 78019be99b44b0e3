// How the counts flow from cell to cell, read from the general engine's states. For small boards.
#pragma once

#include <set>
#include <vector>

#include "model/question.hpp"

namespace wc::plan {

/// Each move that a counted route makes, as its two cells. Nothing under `simple`.
std::set<std::pair<Cell, Cell>> moves_on_routes(const Question& question, Context& context);

/// The cells of an atlas that have routes, in an order in which their numbers become final. Those that a
/// cycle feeds never do. Nothing under `simple`.
std::vector<Cell> order_of_filling(const Question& question, Context& context);

/// A cell's number, split by the move that comes to the cell; for departures, by the move that leaves it.
struct CellSum {
  struct Term {
    /// The other cell of the move. Nothing for the routes that begin here.
    std::optional<Cell> feeder;
    /// The term is ways * count.
    uint64_t ways = 1;
    Count count;
  };
  std::vector<Term> terms;
  Count total;
};

/// The question is an atlas, or a count whose one end is the cell.
CellSum sum_at(const Question& question, Cell cell, Context& context);

}  // namespace wc::plan
