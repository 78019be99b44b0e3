// The starts and the ends of a question: named cells, edges of the board, and conditions on the cell.
#pragma once

#include "model/question.hpp"
#include "model/region.hpp"

namespace wc {

/// On an unbounded board their cells can be listed only once the window is known.
struct EndConditions {
  std::vector<Region> start;
  std::vector<Region> end;
};

/// Sets the starts and the ends, with bounds in place of the cells of conditions.
EndConditions set_ends(Question& question, const Options& options);

/// Lists those cells, as far as routes can use them. It adds a rule where a fault may need reporting, or
/// where no cell is left.
void list_ends(Question& question, const EndConditions& conditions, OwnRules& own, Context& context);

}  // namespace wc
