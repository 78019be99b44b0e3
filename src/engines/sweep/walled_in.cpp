#include "engines/sweep/walled_in.hpp"

#include <boost/unordered/unordered_flat_set.hpp>

namespace wc::sweep {

std::optional<int64_t> columns_walled_in(const Layout& layout) {
  constexpr double kFewestTries = 128;
  const System& system = *layout.system;
  const Ends& origins = layout.backward ? system.end : system.start;
  const Box& box = layout.frame.box();
  // The vector sweeps count past an empty cell some twenty times quicker than an atlas stores it.
  const bool is_quick = !layout.fills_atlas() && !system.arithmetic.is_approx();
  const double tries = is_quick ? std::min(box.volume() / 8192, 512.0) : std::min(box.volume() / 256, 8192.0);
  if (!system.board.drawn || !origins.is_listed() || tries < kFewestTries ||
      origins.cells.size() > kFewestTries)
    return {};
  boost::unordered_flat_set<int64_t> seen;
  int64_t columns = 0;
  // A ray reaches no cell that its shortest move, repeated, does not.
  for (std::vector<Cell> stack = origins.cells; !stack.empty();) {
    const Cell cell = stack.back();
    stack.pop_back();
    if (!box.contains(cell) || !system.board.is_open(cell) || !seen.insert(box.index(cell)).second) continue;
    if (static_cast<double>(seen.size() * system.moves.size()) > 2 * tries) return {};
    columns = std::max(columns, layout.frame.to_frame(cell).col + 1);
    for (const Move& move : system.moves)
      stack.push_back(layout.backward ? cell - move.step : cell + move.step);
  }
  return columns;
}

}  // namespace wc::sweep
